find_path(BOOST_INCLUDE_DIR boost/beast/websocket.hpp REQUIRED)

statewick_sources(sources .)
statewick_layer(statewick_link ${sources})
target_link_libraries(statewick_link PUBLIC statewick_analysis Threads::Threads "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")
target_include_directories(statewick_link SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
# Beast is slow to compile, and its macros are kept from the other sources.
set_source_files_properties(line_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
