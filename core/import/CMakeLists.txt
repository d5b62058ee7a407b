find_package(pugixml REQUIRED)

statewick_sources(sources .)
statewick_layer(statewick_import ${sources})
target_include_directories(statewick_import SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(statewick_import PUBLIC statewick_analysis PRIVATE pugixml::pugixml)
statewick_reuse_precompiled(statewick_import statewick_chart)
