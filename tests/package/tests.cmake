function(statewick_game_test name runtime compiler flags)
    add_test(NAME cpp_game_${name} COMMAND ${CMAKE_COMMAND} -DRUNTIME=${runtime} -DBUILD=${PROJECT_BINARY_DIR}
        -DCLI=$<TARGET_FILE:statewick-cli> -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${compiler}
        -DFLAGS=${flags} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/BuildGame.cmake)
    set_tests_properties(cpp_game_${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

statewick_game_test(installed installed ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS}")
statewick_game_test(exported exported ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS}")
# Macs, consoles and Unreal on Linux have libc++, and often an old one.
statewick_game_test(libcxx exported clang++-16 -stdlib=libc++)

# Only so that clang-tidy reads the sample.
add_executable(cpp-sample EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/core/ports/cpp/sample/game.cpp)
target_include_directories(cpp-sample SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/share/statewick/runtimes/cpp)
target_link_libraries(cpp-sample PRIVATE statewick_planner)

if(STATEWICK_EDITOR AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME packages COMMAND ${CMAKE_CURRENT_LIST_DIR}/check-packages ${PROJECT_BINARY_DIR})
    set_tests_properties(packages PROPERTIES SKIP_RETURN_CODE 77)
endif()
