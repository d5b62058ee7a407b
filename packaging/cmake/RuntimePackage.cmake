# The CMake package Statewick. A game links Statewick::runtime, or Statewick::planner to plan as well.
# `cmake --install build --component runtime` installs it alone.

include(CMakePackageConfigHelpers)

add_library(statewick_package INTERFACE)
target_link_libraries(statewick_package INTERFACE statewick_runtime)
target_compile_features(statewick_package INTERFACE cxx_std_20)
target_include_directories(statewick_package INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(statewick_package PROPERTIES EXPORT_NAME runtime)

add_library(statewick_planner INTERFACE)
target_link_libraries(statewick_planner INTERFACE statewick_search statewick_package)
set_target_properties(statewick_planner PROPERTIES EXPORT_NAME planner)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Statewick)
write_basic_package_version_file(StatewickConfigVersion.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS statewick_package statewick_planner statewick_runtime statewick_search EXPORT Statewick
    COMPONENT runtime)
install(EXPORT Statewick NAMESPACE Statewick:: FILE StatewickConfig.cmake DESTINATION ${package_folder}
    COMPONENT runtime)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/StatewickConfigVersion.cmake DESTINATION ${package_folder}
    COMPONENT runtime)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/statewick/runtimes/cpp/statewick TYPE INCLUDE COMPONENT runtime
    FILES_MATCHING PATTERN "*.h" PATTERN rapidjson EXCLUDE PATTERN fast_float EXCLUDE)
