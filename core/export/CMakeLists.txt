find_package(pugixml REQUIRED)

statewick_sources(sources .)
statewick_layer(statewick_export ${sources})
target_link_libraries(statewick_export PUBLIC statewick_chart PRIVATE statewick_analysis statewick_import pugixml::pugixml)
statewick_reuse_precompiled(statewick_export statewick_chart)
