cmake_minimum_required(VERSION 3.22)
project(Statewick VERSION 0.1.0 LANGUAGES CXX)

option(STATEWICK_EDITOR "Build the editor, which needs Qt Widgets" ON)
option(STATEWICK_TESTS "Build the tests, which need Qt Test" ON)
option(STATEWICK_BENCHMARKS "Build the benchmarks, which need Qt SCXML" OFF)
option(STATEWICK_WARNINGS_AS_ERRORS "Stop at any compiler warning" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(packaging/cmake/Layers.cmake)

add_subdirectory(core)
if(STATEWICK_EDITOR)
    find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg Concurrent)
    add_subdirectory(editor)
endif()
add_subdirectory(app)

if(STATEWICK_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
