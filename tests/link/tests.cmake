add_executable(linked-enemies link/games/enemies.cpp)
target_link_libraries(linked-enemies PRIVATE statewick_runtime)

file(GLOB sources CONFIGURE_DEPENDS link/*.cpp link/*.h)
add_executable(link-tests ${sources} core/main.cpp)
target_link_libraries(link-tests PRIVATE statewick_test_support statewick_link Qt6::Network)
add_dependencies(link-tests linked-enemies statewick-cli)

foreach(suite game_hub listen recording)
    add_test(NAME ${suite} COMMAND link-tests ${suite})
endforeach()
# A test for each, so that they run side by side, and CTest names the ones that it skips.
foreach(game cpp node chromium love mono godot)
    add_test(NAME link_${game} COMMAND link-tests link followsTheEditor:${game} outlivesAnyEditor:${game})
    set_tests_properties(link_${game} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: LinkTest")
endforeach()
