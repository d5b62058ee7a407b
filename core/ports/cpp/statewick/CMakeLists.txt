# For a game that has the runtime's sources in this folder: add_subdirectory() it, and link Statewick::runtime.
# Statewick::planner adds the planner, which is built only for a game that links it.
cmake_minimum_required(VERSION 3.22)

function(statewick_library name pattern)
    file(GLOB sources CONFIGURE_DEPENDS ${pattern})
    add_library(${name} STATIC ${sources})
    target_compile_features(${name} PUBLIC cxx_std_20)
    target_include_directories(${name} INTERFACE ..)
    # A fused multiply-add would round floats differently from the editor.
    target_compile_options(${name} PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/utf-8,-ffp-contract=off>)
    # See hot_path.h.
    if(NOT CMAKE_UNITY_BUILD)
        target_compile_definitions(${name} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:STATEWICK_FLATTEN>)
    endif()
endfunction()

statewick_library(statewick_machine *.cpp)
statewick_library(statewick_planner search/*.cpp)
target_link_libraries(statewick_planner PUBLIC statewick_machine)
set_target_properties(statewick_planner PROPERTIES EXCLUDE_FROM_ALL TRUE)
add_library(Statewick::runtime ALIAS statewick_machine)
add_library(Statewick::planner ALIAS statewick_planner)
