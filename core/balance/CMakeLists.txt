find_path(BOOST_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED)

statewick_sources(sources .)
statewick_layer(statewick_balance ${sources})
target_link_libraries(statewick_balance PUBLIC statewick_world PRIVATE statewick_export statewick_tuning)
target_include_directories(statewick_balance SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
