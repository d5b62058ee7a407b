find_package(Qt6 6.2 REQUIRED COMPONENTS Scxml StateMachine)

# Compiled while configuring, so that clang-tidy finds their headers without a build.
get_target_property(qscxmlc Qt6::qscxmlc LOCATION)
foreach(workload ring npc)
    set(scxml ${CMAKE_CURRENT_SOURCE_DIR}/${workload}.scxml)
    set(generated ${CMAKE_CURRENT_BINARY_DIR}/${workload}_scxml)
    if(${scxml} IS_NEWER_THAN ${generated}.cpp)
        execute_process(COMMAND ${qscxmlc} ${scxml} -o ${generated} COMMAND_ERROR_IS_FATAL ANY)
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scxml})
    set_source_files_properties(${generated}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
    list(APPEND generated_sources ${generated}.cpp)
endforeach()

statewick_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "/bench/(balance|canvas|drawing|import|crowd|project|debugger|verify|world_view|world)/")
add_executable(statewick-bench ${sources} ${generated_sources} ../core/runtime/allocations.cpp)
target_include_directories(statewick-bench SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(statewick-bench PRIVATE statewick_analysis Qt6::Scxml Qt6::StateMachine)
target_compile_definitions(statewick-bench PRIVATE STATEWICK_WORKLOAD_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

add_custom_target(run-benchmarks statewick-bench USES_TERMINAL)

add_custom_target(run-script-benchmarks
    node ${CMAKE_CURRENT_SOURCE_DIR}/scripts/compare.mjs $<TARGET_FILE:statewick-cli> USES_TERMINAL)

add_executable(world-bench world/main.cpp)
target_link_libraries(world-bench PRIVATE statewick_world)
target_compile_definitions(world-bench PRIVATE STATEWICK_EXAMPLE_DIR="${PROJECT_SOURCE_DIR}/resources/examples")
add_custom_target(run-world-benchmarks world-bench USES_TERMINAL)

add_executable(balance-bench balance/main.cpp)
target_link_libraries(balance-bench PRIVATE statewick_balance)
target_compile_definitions(balance-bench PRIVATE STATEWICK_EXAMPLE_DIR="${PROJECT_SOURCE_DIR}/resources/examples")
add_custom_target(run-balance-benchmarks balance-bench USES_TERMINAL)

add_executable(link-bench crowd/crowd.cpp ../core/runtime/allocations.cpp)
target_link_libraries(link-bench PRIVATE statewick_runtime)
add_custom_target(run-link-benchmarks node ${CMAKE_CURRENT_SOURCE_DIR}/crowd/link.mjs $<TARGET_FILE:statewick-cli>
    $<TARGET_FILE:link-bench> USES_TERMINAL)
add_custom_target(run-frame-benchmarks node ${CMAKE_CURRENT_SOURCE_DIR}/crowd/frame.mjs $<TARGET_FILE:statewick-cli>
    $<TARGET_FILE:link-bench> USES_TERMINAL)

add_subdirectory(verify)

add_executable(import-bench import/main.cpp)
target_link_libraries(import-bench PRIVATE statewick_import)
add_custom_target(run-import-benchmarks import-bench USES_TERMINAL)

add_executable(drawing-bench drawing/main.cpp ../core/drawing/hand_placed.cpp)
target_link_libraries(drawing-bench PRIVATE statewick_import statewick_layout)
add_custom_target(run-drawing-benchmarks
    node ${CMAKE_CURRENT_SOURCE_DIR}/drawing/compare.mjs $<TARGET_FILE:drawing-bench> USES_TERMINAL)

if(STATEWICK_EDITOR)
    find_package(Qt6 6.2 REQUIRED COMPONENTS Test)
    statewick_sources(sources canvas)
    add_executable(canvas-bench ${sources} ../editor/support/input.cpp)
    target_link_libraries(canvas-bench PRIVATE statewick_desktop Qt6::Test)
    # A process for each size, so that each has its own peak of memory.
    add_custom_target(run-canvas-benchmarks COMMAND canvas-bench 500 COMMAND canvas-bench 5000 USES_TERMINAL)

    add_executable(debugger-bench debugger/main.cpp canvas/timing.cpp ../editor/support/input.cpp)
    target_link_libraries(debugger-bench PRIVATE statewick_desktop Qt6::Test)
    target_compile_definitions(debugger-bench PRIVATE STATEWICK_WORKLOAD_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    add_custom_target(run-debugger-benchmarks debugger-bench USES_TERMINAL)

    add_executable(game-mode-bench crowd/editor.cpp canvas/timing.cpp ../editor/support/input.cpp)
    target_link_libraries(game-mode-bench PRIVATE statewick_desktop Qt6::Test)
    target_compile_definitions(game-mode-bench PRIVATE STATEWICK_WORKLOAD_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    add_custom_command(TARGET run-link-benchmarks POST_BUILD COMMAND game-mode-bench $<TARGET_FILE:link-bench>)
    add_dependencies(run-link-benchmarks game-mode-bench)

    add_executable(project-bench project/main.cpp canvas/timing.cpp ../editor/support/input.cpp)
    target_link_libraries(project-bench PRIVATE statewick_desktop Qt6::Test)
    target_compile_definitions(project-bench PRIVATE STATEWICK_WORKLOAD_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    add_custom_target(run-project-benchmarks project-bench $<TARGET_FILE:statewick-cli> USES_TERMINAL)

    add_executable(world-view-bench world_view/main.cpp canvas/timing.cpp ../editor/support/input.cpp)
    target_link_libraries(world-view-bench PRIVATE statewick_desktop Qt6::Test)
    add_custom_target(run-world-view-benchmarks world-view-bench USES_TERMINAL)
endif()
