find_package(fmt REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

# What a game embeds. It includes no other folder, and builds without exceptions.
statewick_sources(sources runtime)
add_library(statewick_runtime STATIC ${sources})
statewick_flatten_hot_paths(statewick_runtime)
target_include_directories(statewick_runtime SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
if(NOT MSVC)
    target_compile_options(statewick_runtime PRIVATE -fno-exceptions)
endif()
statewick_precompile(statewick_runtime)

statewick_sources(sources files expr chart)
statewick_layer(statewick_chart ${sources})
target_link_libraries(statewick_chart PUBLIC statewick_runtime fmt::fmt)
statewick_precompile(statewick_chart <fmt/format.h>)

statewick_sources(sources compile writing check scenario debug)
statewick_layer(statewick_analysis ${sources})
target_link_libraries(statewick_analysis PUBLIC statewick_chart)
statewick_reuse_precompiled(statewick_analysis statewick_chart)

find_package(Threads REQUIRED)
statewick_sources(sources world)
statewick_layer(statewick_world ${sources})
target_link_libraries(statewick_world PUBLIC statewick_analysis Threads::Threads)
statewick_reuse_precompiled(statewick_world statewick_chart)

add_subdirectory(export)
add_subdirectory(import)
add_subdirectory(layout)
add_subdirectory(search)
add_subdirectory(verify)
