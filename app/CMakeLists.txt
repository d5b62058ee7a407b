find_package(CLI11 REQUIRED)
find_package(pugixml REQUIRED)

statewick_sources(sources cli)
add_executable(statewick-cli ${sources})
target_link_libraries(statewick-cli PRIVATE statewick_analysis statewick_layout CLI11::CLI11 pugixml::pugixml)
target_compile_definitions(statewick-cli PRIVATE STATEWICK_VERSION="${PROJECT_VERSION}")
install(TARGETS statewick-cli)
