find_package(Qt6 6.2 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)

# More optimising would cost more in compiling than it saves in running.
add_compile_options($<$<NOT:$<CONFIG:Debug>>:-O1>)

statewick_sources(sources support)
statewick_layer(statewick_test_support ${sources})
target_link_libraries(statewick_test_support PUBLIC statewick_analysis Qt6::Test)
# Wine has this machine's files on Z:.
target_compile_definitions(statewick_test_support PUBLIC
    STATEWICK_SOURCE_DIR="$<$<PLATFORM_ID:Windows>:Z:>${PROJECT_SOURCE_DIR}")
statewick_precompile(statewick_test_support <QTest>)

# One program per layer holds many suites. CTest runs each `some_thing_test.cpp` as the test `some_thing`.
function(statewick_test_program name folder)
    statewick_sources(sources ${folder})
    statewick_program(${name} ${sources})
    target_link_libraries(${name} PRIVATE statewick_test_support ${ARGN})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        string(REGEX REPLACE ".*/(.*)_test\\.cpp" "\\1" suite ${source})
        add_test(NAME ${suite} COMMAND ${name} ${suite})
    endforeach()
endfunction()

statewick_test_program(core-tests core statewick_import statewick_layout statewick_project statewick_tuning)
statewick_reuse_precompiled(core-tests statewick_test_support)
find_path(VALIJSON_INCLUDE_DIR valijson/validator.hpp REQUIRED)
target_include_directories(core-tests SYSTEM PRIVATE ${VALIJSON_INCLUDE_DIR})
target_compile_definitions(statewick_test_support PUBLIC VALIJSON_USE_EXCEPTIONS=1)

# Fails on a phrase that translators would never get.
add_test(NAME phrase_literals COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/phrases.txt
    -P ${PROJECT_SOURCE_DIR}/packaging/cmake/ExtractPhrases.cmake)

statewick_test_program(cli-tests cli)
statewick_reuse_precompiled(cli-tests statewick_test_support)
add_dependencies(cli-tests statewick-cli)

# The suite `bindings` compiles a game of its own.
target_compile_definitions(cli-tests PRIVATE STATEWICK_CXX="${CMAKE_CXX_COMPILER}"
    STATEWICK_CXX_FLAGS="${CMAKE_CXX_FLAGS}" STATEWICK_RUNTIME_LIBRARY="$<TARGET_FILE:statewick_runtime>")

# The rest needs interpreters, engines and parts of Qt that are not built for Windows.
if(WIN32)
    return()
endif()
find_package(Qt6 6.2 REQUIRED COMPONENTS Network)

include(conformance/tests.cmake)
include(foreign/tests.cmake)
include(link/tests.cmake)
include(package/tests.cmake)

if(STATEWICK_EDITOR)
    statewick_test_program(editor-tests editor statewick_desktop)
    statewick_precompile(editor-tests <QTest> <QApplication> <QGraphicsView> <QMainWindow>)

    # A Qt plugin that works the real program from inside.
    add_library(puppet MODULE puppet/puppet.cpp editor/support/input.cpp)
    target_include_directories(puppet PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(puppet PRIVATE Qt6::Widgets Qt6::Test)
    set_target_properties(puppet PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-plugins/generic)
    add_dependencies(editor-tests puppet statewick statewick-cli)
    target_compile_options(editor-tests PRIVATE -O0)
    target_compile_options(puppet PRIVATE -O0)

    # Two layers that give one name to different types still link, and then corrupt memory.
    # With every header in one unit, the compiler says so.
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ../core/*.h ../editor/*.h ../app/*.h)
    list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"")
    list(JOIN headers "\n" includes)
    file(CONFIGURE OUTPUT every_header.cpp CONTENT "${includes}\n")
    target_sources(editor-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/every_header.cpp)
endif()
