statewick_sources(sources foreign)
add_executable(foreign-tests ${sources}
    conformance/random_code.cpp core/main.cpp core/runtime/random_chart.cpp)
target_link_libraries(foreign-tests PRIVATE statewick_test_support statewick_export statewick_import)
statewick_reuse_precompiled(foreign-tests statewick_test_support)
add_dependencies(foreign-tests statewick-cli)

find_package(Qt6 QUIET COMPONENTS Scxml)
if(TARGET Qt6::Scxml)
    target_link_libraries(foreign-tests PRIVATE Qt6::Scxml)
endif()

foreach(suite export_formats scxml_in_qt xstate_in_node xstate_imports diagram_parsers diagram_imports round_trip words_in_formats)
    add_test(NAME ${suite} COMMAND foreign-tests ${suite})
    set_tests_properties(${suite} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: ")
endforeach()
