# Builds the C++ sample outside the checkout, without Qt, exceptions or RTTI, and runs it. RUNTIME is
# `installed` for the CMake package, or `exported` for the sources that `export --runtime cpp` writes.

cmake_minimum_required(VERSION 3.22)

find_program(compiler_path ${COMPILER})
if(NOT compiler_path AND "$ENV{STATEWICK_SKIP_NOTHING}" STREQUAL "")
    message("Skipped: ${COMPILER} is not installed")
    return()
endif()

cmake_path(SET top NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
string(RANDOM LENGTH 12 suffix)
set(scratch /tmp/statewick-game-${suffix})
if(DEFINED ENV{TMPDIR})
    set(scratch $ENV{TMPDIR}/statewick-game-${suffix})
endif()

function(fail reason)
    file(REMOVE_RECURSE ${scratch})
    message(FATAL_ERROR "${reason}")
endfunction()

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch}/game
        RESULT_VARIABLE status OUTPUT_VARIABLE printed ERROR_VARIABLE printed)
    if(NOT status EQUAL 0)
        fail("${ARGN} failed:\n${printed}")
    endif()
    set(printed "${printed}" PARENT_SCOPE)
endfunction()

file(COPY ${top}/core/ports/cpp/sample/ DESTINATION ${scratch}/game)
foreach(name quest-giver chop-wood)
    set(chart ${top}/resources/examples/${name}.fsm.json)
    if(RUNTIME STREQUAL exported)
        run(${CLI} export ${chart} --runtime cpp -o .)
    else()
        run(${CLI} export ${chart} -o ${name}.json)
    endif()
endforeach()

if(RUNTIME STREQUAL installed)
    run(${CMAKE_COMMAND} --install ${BUILD} --component runtime --prefix ${scratch}/elsewhere)
    file(RENAME ${scratch}/elsewhere ${scratch}/prefix)
endif()

# As in a game that includes <windows.h> or Unreal first. MSVC's standard library is proof against their macros
# and GCC's is not, so it comes before them.
file(GLOB_RECURSE sources ${BUILD}/share/statewick/runtimes/cpp/*.h ${BUILD}/share/statewick/runtimes/cpp/*.cpp)
foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include <[a-z_]+>")
    list(APPEND standard ${includes})
endforeach()
list(REMOVE_DUPLICATES standard)
list(FILTER standard EXCLUDE REGEX "<stdfloat>")
list(JOIN standard "\n" standard)
file(READ ${CMAKE_CURRENT_LIST_DIR}/engine-macros.txt macros)
file(WRITE ${scratch}/engine.h "${standard}\n${macros}")

set(game_flags "${FLAGS} -fno-exceptions -include ${scratch}/engine.h")
# A library that was built with UBSan asks each of the game's objects for its type.
if(NOT (RUNTIME STREQUAL installed AND FLAGS MATCHES "-fsanitize=[^ ]*undefined"))
    string(APPEND game_flags " -fno-rtti")
endif()

# One unit for each library keeps this quick.
run(${CMAKE_COMMAND} -S . -B build -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${scratch}/prefix
    -DCMAKE_CXX_COMPILER=${COMPILER} "-DCMAKE_CXX_FLAGS=${game_flags}"
    -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
run(${CMAKE_COMMAND} --build build --parallel 1 --verbose)
string(REPLACE "${scratch}" "" commands "${printed}")
string(FIND "${commands}" "${top}" from_checkout)
if(commands MATCHES "[Qq]t6" OR from_checkout GREATER_EQUAL 0)
    fail("The build reaches into Qt or the checkout:\n${printed}")
endif()

if(RUNTIME STREQUAL exported)
    file(WRITE ${scratch}/game/plain/main.cpp "int main() {}")
    file(WRITE ${scratch}/game/plain/CMakeLists.txt "cmake_minimum_required(VERSION 3.22)\nproject(plain CXX)
add_subdirectory(../statewick statewick)\nadd_executable(plain main.cpp)
target_link_libraries(plain PRIVATE Statewick::runtime)")
    run(${CMAKE_COMMAND} -S plain -B plain/build -G Ninja -DCMAKE_CXX_COMPILER=${COMPILER})
    run(ninja -C plain/build -t commands)
    if(printed MATCHES "/search/" OR NOT printed MATCHES "game_machine")
        fail("A game that does not plan would build:\n${printed}")
    endif()
    # As the manual builds it: each source alone, with only the headers that it includes itself.
    run(ninja -C plain/build -j 2)
endif()

run(${scratch}/game/build/game)
file(READ ${top}/tests/conformance/sample_output.txt expected)
string(APPEND expected "To be thanked twice: received query\n")
if(NOT printed STREQUAL expected)
    fail("The game printed:\n${printed}\ninstead of:\n${expected}")
endif()
file(REMOVE_RECURSE ${scratch})
