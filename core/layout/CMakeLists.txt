find_package(Threads REQUIRED)
find_library(GRAPHVIZ_GVC_LIBRARY gvc REQUIRED)
find_library(GRAPHVIZ_DOT_LIBRARY gvplugin_dot_layout PATH_SUFFIXES graphviz REQUIRED)

statewick_sources(sources . ../drawing)
statewick_layer(statewick_layout ${sources})
target_include_directories(statewick_layout SYSTEM PRIVATE ${GRAPHVIZ_INCLUDE_DIR})
target_link_libraries(statewick_layout
    PUBLIC statewick_chart
    PRIVATE ${GRAPHVIZ_DOT_LIBRARY} ${GRAPHVIZ_GVC_LIBRARY} ${GRAPHVIZ_CGRAPH_LIBRARY} Threads::Threads)
statewick_precompile(statewick_layout)

# Unoptimised and under the sanitizers, the inner loops would take the tests of auto layout half an hour.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    set_source_files_properties(table_cost.cpp table_layout.cpp ../drawing/routing/route_grid.cpp
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
endif()
