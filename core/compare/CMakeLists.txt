statewick_sources(sources .)
statewick_layer(statewick_compare ${sources})
target_link_libraries(statewick_compare PUBLIC statewick_verify)
statewick_reuse_precompiled(statewick_compare statewick_chart)
