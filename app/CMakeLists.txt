find_package(CLI11 REQUIRED)
find_package(pugixml REQUIRED)

statewick_sources(sources cli)
statewick_program(statewick-cli ${sources})
target_link_libraries(statewick-cli PRIVATE
    statewick_export statewick_import statewick_world statewick_layout statewick_link statewick_project CLI11::CLI11
    pugixml::pugixml)
# The macros of windows.h are kept from the other sources.
set_source_files_properties(cli/platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(statewick-cli PRIVATE STATEWICK_VERSION="${PROJECT_VERSION}")
add_dependencies(statewick-cli runtime-files)
install(TARGETS statewick-cli)
include(${PROJECT_SOURCE_DIR}/packaging/cmake/CommandReference.cmake)

if(STATEWICK_EDITOR)
    set(CMAKE_AUTOMOC ON)

    # A library, so that tests can drive the real window.
    statewick_sources(sources desktop)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    statewick_layer(statewick_desktop ${sources})
    target_link_libraries(statewick_desktop PUBLIC statewick_editor)
    statewick_reuse_precompiled(statewick_desktop statewick_editor)

    statewick_program(statewick desktop/main.cpp)
    target_link_libraries(statewick PRIVATE statewick_desktop)
    target_compile_definitions(statewick PRIVATE STATEWICK_VERSION="${PROJECT_VERSION}")
    add_dependencies(statewick runtime-files)
    install(TARGETS statewick)
endif()
