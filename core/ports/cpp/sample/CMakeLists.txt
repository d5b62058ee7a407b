cmake_minimum_required(VERSION 3.22)
project(Game LANGUAGES CXX)

# `export --runtime cpp` puts the runtime's sources here. Without them, the installed package serves.
if(EXISTS ${PROJECT_SOURCE_DIR}/statewick)
    add_subdirectory(statewick)
else()
    find_package(Statewick 0.2 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE Statewick::planner)
