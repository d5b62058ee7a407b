statewick_sources(sources .)
statewick_layer(statewick_tuning ${sources})
target_link_libraries(statewick_tuning PUBLIC statewick_import)
statewick_reuse_precompiled(statewick_tuning statewick_chart)
