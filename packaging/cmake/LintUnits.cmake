# clang-tidy spends most of its time in Qt's headers and the standard library's, so it reads the whole project
# as a few large units. They are never compiled: they only have entries in compile_commands.json.

set(units ${PROJECT_BINARY_DIR}/units)
find_package(Qt6 6.2 REQUIRED COMPONENTS Test Network Scxml StateMachine)

function(statewick_lint_unit name)
    add_library(lint-${name} OBJECT EXCLUDE_FROM_ALL ${units}/${name}.cpp)
    # What Qt and the build write is not ours to lint.
    target_include_directories(lint-${name} SYSTEM PRIVATE
        ${units}/moc ${PROJECT_BINARY_DIR}/tests/bench ${PROJECT_BINARY_DIR}/share/statewick/runtimes/cpp)
    target_link_libraries(lint-${name} PRIVATE Qt6::Widgets Qt6::Svg Qt6::Concurrent Qt6::Test Qt6::Network
        Qt6::Scxml Qt6::StateMachine)
    # Under another name, a `main` may no longer leave out its `return`. The compiler checks all other functions.
    target_compile_options(lint-${name} PRIVATE -Wno-return-type)
    foreach(target IN LISTS ARGN)
        get_target_property(folder ${target} SOURCE_DIR)
        get_target_property(own ${target} SOURCES)
        list(FILTER own INCLUDE REGEX "\\.cpp$")
        foreach(source IN LISTS own)
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
            cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${source} generated)
            if(NOT generated)
                list(APPEND sources ${source})
            endif()
        endforeach()
        target_include_directories(lint-${name} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
        target_compile_definitions(lint-${name} PRIVATE
            $<FILTER:$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,EXCLUDE,^QT_TESTCASE_>)
    endforeach()
    list(REMOVE_DUPLICATES sources)
    foreach(source IN LISTS sources)
        # A unit holds several programs. An empty file stands for what moc would write.
        string(MAKE_C_IDENTIFIER ${source} program)
        string(APPEND text "#define main main${program}\n#include \"${source}\"\n#undef main\n")
        cmake_path(GET source STEM stem)
        file(CONFIGURE OUTPUT ${units}/moc/${stem}.moc CONTENT "")
    endforeach()
    file(CONFIGURE OUTPUT ${units}/${name}.cpp CONTENT "${text}")
endfunction()

# They are read in the order of their names, which has the longest first.
statewick_lint_unit(core statewick_runtime statewick_chart statewick_analysis statewick_world statewick_search
    statewick_verify statewick_layout statewick_import statewick_export statewick_link statewick_tuning
    statewick_balance statewick_compare statewick_project)
statewick_lint_unit(app-and-editor statewick_editor statewick_desktop statewick statewick-cli)
statewick_lint_unit(editor-tests editor-tests puppet canvas-bench debugger-bench game-mode-bench project-bench
    world-view-bench)
statewick_lint_unit(other-tests statewick_test_support core-tests cli-tests conformance-tests foreign-tests
    link-tests linked-enemies statewick-fuzz statewick-bench balance-bench world-bench verify-bench import-bench link-bench drawing-bench)
statewick_lint_unit(sample cpp-sample)
