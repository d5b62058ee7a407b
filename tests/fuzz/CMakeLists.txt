statewick_sources(sources .)
add_executable(statewick-fuzz ${sources} ../link/both_ends.cpp)
target_link_libraries(statewick-fuzz PRIVATE statewick_export statewick_import statewick_layout statewick_link
    statewick_project statewick_world)
target_link_options(statewick-fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(statewick-fuzz PRIVATE STATEWICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(statewick_runtime PRIVATE -fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/ignored.txt)
