statewick_sources(sources conformance)
add_executable(conformance-tests ${sources} core/main.cpp core/runtime/random_chart.cpp)
target_link_libraries(conformance-tests PRIVATE statewick_test_support)
statewick_reuse_precompiled(conformance-tests statewick_test_support)

add_test(NAME conformance COMMAND conformance-tests conformance playsEveryTrial:cpp replaysWhatItRecords:cpp
    savesTravelBetweenRuntimes theTrialsReachEveryKindOfOutcome theComparisonNoticesEveryKindOfDeparture)

add_test(NAME quiet_frames COMMAND conformance-tests quiet_frames)

# A test for each language, so that they run side by side, and CTest names the ones that it skips.
function(statewick_conformance name)
    add_test(NAME conformance_${name} COMMAND conformance-tests conformance ${ARGN})
    set_tests_properties(conformance_${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: ConformanceTest")
endfunction()

statewick_conformance(node playsEveryTrial:node replaysWhatItRecords:node)
statewick_conformance(lua playsEveryTrial:lua playsEveryTrial:lua51 playsEveryTrial:luajit
    replaysWhatItRecords:lua replaysWhatItRecords:luajit)
statewick_conformance(csharp playsEveryTrial:mono playsEveryTrial:dotnet replaysWhatItRecords:mono
    runsItsSample:mono)
statewick_conformance(godot playsEveryTrial:godot replaysWhatItRecords:godot)

# These need only an interpreter and the runtime's source.
function(statewick_script_test name interpreter script)
    find_program(${interpreter}_path ${interpreter})
    add_test(NAME ${name} COMMAND ${interpreter} ${PROJECT_SOURCE_DIR}/tests/games/${script}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/core/ports/lua)
    if(NOT ${interpreter}_path AND "$ENV{STATEWICK_SKIP_NOTHING}" STREQUAL "")
        set_tests_properties(${name} PROPERTIES DISABLED TRUE)
    endif()
endfunction()

statewick_script_test(former_names_node node former_names.mjs)
statewick_script_test(quiet_frames_node node quiet_frames.mjs)
statewick_script_test(former_names_lua lua5.4 former_names.lua)
statewick_script_test(former_names_luajit luajit former_names.lua)
