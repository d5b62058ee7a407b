# A ZIP with the programs, and beside them every DLL that they need.

set(CPACK_GENERATOR ZIP)
include(InstallRequiredSystemLibraries)

# Graphviz loads its layout from a plugin, which it finds through a file beside its own DLL.
cmake_path(GET GRAPHVIZ_GVC_LIBRARY PARENT_PATH graphviz_libraries)
find_file(STATEWICK_DOT_PLUGIN gvplugin_dot_layout.dll REQUIRED
    HINTS ${graphviz_libraries}/.. PATH_SUFFIXES bin tools/graphviz lib/graphviz plugins/graphviz)
file(WRITE ${PROJECT_BINARY_DIR}/packaging/config6 "gvplugin_dot_layout.dll dot_layout { layout { dot 0 } }\n")
install(FILES ${STATEWICK_DOT_PLUGIN} ${PROJECT_BINARY_DIR}/packaging/config6 TYPE BIN)

# vcpkg copies the DLLs of its libraries to where the programs are built.
install(DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ TYPE BIN FILES_MATCHING PATTERN "*.dll")

if(STATEWICK_EDITOR)
    set_target_properties(statewick PROPERTIES WIN32_EXECUTABLE ON)
    find_program(STATEWICK_WINDEPLOYQT windeployqt HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
    install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${STATEWICK_WINDEPLOYQT}\"
        --no-compiler-runtime \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/statewick.exe\")")
    # --export-image draws without a window.
    install(FILES ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/platforms/qoffscreen.dll
        DESTINATION ${CMAKE_INSTALL_BINDIR}/platforms)
endif()
