# What a Linux desktop and Debian expect beside the programs.

set(made ${PROJECT_BINARY_DIR}/packaging)
set(application app.statewick.Statewick)
string(TIMESTAMP release_day "%Y-%m-%d" UTC)
string(TIMESTAMP release_time "%a, %d %b %Y 00:00:00 +0000" UTC)

find_program(STATEWICK_GZIP gzip REQUIRED)
function(statewick_install_compressed name destination)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${name}.in ${made}/${name} @ONLY)
    execute_process(COMMAND ${STATEWICK_GZIP} -9nf ${made}/${name} COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${made}/${name}.gz DESTINATION ${destination})
endfunction()

statewick_install_compressed(changelog share/doc/statewick)

if(STATEWICK_EDITOR)
    statewick_install_compressed(statewick.1 share/man/man1)
    install(FILES ${CMAKE_CURRENT_LIST_DIR}/${application}.desktop DESTINATION share/applications)
    install(FILES ${CMAKE_CURRENT_LIST_DIR}/${application}.metainfo.xml DESTINATION share/metainfo)
    install(FILES ${CMAKE_CURRENT_LIST_DIR}/${application}.xml DESTINATION share/mime/packages)
    install(FILES resources/icons/app.svg DESTINATION share/icons/hicolor/scalable/apps RENAME ${application}.svg)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(STATEWICK_EDITOR)
    set(CPACK_STATEWICK_QT_PLUGINS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})
    # Qt loads its platforms at run time, so no link shows that they are needed.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, qt6-wayland")
endif()
