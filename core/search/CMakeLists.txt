# The planner, for which a game needs nothing but the runtime.
statewick_sources(sources .)
statewick_layer(statewick_search ${sources})
statewick_flatten_hot_paths(statewick_search)
target_link_libraries(statewick_search PUBLIC statewick_runtime)
statewick_precompile(statewick_search <chrono> <set>)
