statewick_sources(sources conformance)
add_executable(conformance-tests ${sources} core/main.cpp core/runtime/random_chart.cpp)
target_link_libraries(conformance-tests PRIVATE statewick_test_support)
statewick_reuse_precompiled(conformance-tests statewick_test_support)

add_test(NAME conformance COMMAND conformance-tests conformance playsEveryTrial:cpp replaysWhatItRecords:cpp
    savesTravelBetweenRuntimes theTrialsReachEveryKindOfOutcome theComparisonNoticesEveryKindOfDeparture)

# A test for each, so that they run side by side, and CTest names the ones that it skips.
foreach(runtime node lua luajit mono godot)
    set(trials playsEveryTrial:${runtime} replaysWhatItRecords:${runtime})
    if(NOT runtime STREQUAL godot)
        list(APPEND trials runsItsSample:${runtime})
    endif()
    add_test(NAME conformance_${runtime} COMMAND conformance-tests conformance ${trials})
    set_tests_properties(conformance_${runtime} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: ConformanceTest")
endforeach()
