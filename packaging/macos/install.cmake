# A disk image with Statewick.app. The bundle's Contents is the prefix, so the programs in Contents/MacOS find
# their files in ../share/statewick as they do everywhere.

if(NOT STATEWICK_EDITOR OR NOT CMAKE_INSTALL_BINDIR STREQUAL MacOS)
    set(CPACK_GENERATOR TGZ)
    return()
endif()

set(CPACK_GENERATOR DragNDrop)
set(CPACK_PACKAGING_INSTALL_PREFIX /Statewick.app/Contents)

configure_file(${CMAKE_CURRENT_LIST_DIR}/Info.plist.in packaging/Info.plist @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/packaging/Info.plist DESTINATION .)
# --export-image draws without a window.
install(FILES $<TARGET_FILE:Qt6::QOffscreenIntegrationPlugin> DESTINATION PlugIns/platforms)

find_program(STATEWICK_MACDEPLOYQT macdeployqt HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
install(CODE "
    cmake_path(SET contents NORMALIZE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
    cmake_path(GET contents PARENT_PATH bundle)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${STATEWICK_MACDEPLOYQT}\" \"\${bundle}\"
        \"-executable=\${contents}/MacOS/statewick-cli\"
        \"-executable=\${contents}/PlugIns/platforms/libqoffscreen.dylib\")")
