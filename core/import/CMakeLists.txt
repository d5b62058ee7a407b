find_package(pugixml REQUIRED)
find_path(YAML_INCLUDE_DIR yaml.h REQUIRED)
find_library(YAML_LIBRARY yaml REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

statewick_sources(sources .)
statewick_layer(statewick_import ${sources})
target_include_directories(statewick_import SYSTEM PRIVATE
    ${RAPIDJSON_INCLUDE_DIR} ${GRAPHVIZ_INCLUDE_DIR} ${YAML_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(statewick_import
    PUBLIC statewick_analysis
    PRIVATE pugixml::pugixml ${GRAPHVIZ_CGRAPH_LIBRARY} ${YAML_LIBRARY} ${UTF8PROC_LIBRARY})
statewick_reuse_precompiled(statewick_import statewick_chart)
if(UTF8PROC_LIBRARY MATCHES "\\.a$")
    target_compile_definitions(statewick_import PRIVATE UTF8PROC_STATIC)
endif()
