# A ZIP and an installer, with every DLL that the programs need.

set(libraries ${CMAKE_FIND_ROOT_PATH})
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compilers)
set(gcc_libraries ${compilers}/../x86_64-w64-mingw32/lib)

install(FILES ${gcc_libraries}/libgcc_s_seh-1.dll ${gcc_libraries}/libstdc++-6.dll ${libraries}/bin/libgraphviz.dll
    TYPE BIN)
if(STATEWICK_EDITOR)
    set_target_properties(statewick PROPERTIES WIN32_EXECUTABLE ON)
    install(FILES $<TARGET_FILE:Qt6::Core> $<TARGET_FILE:Qt6::Gui> $<TARGET_FILE:Qt6::Widgets> $<TARGET_FILE:Qt6::Svg>
        $<TARGET_FILE:Qt6::Concurrent> TYPE BIN)
    # --export-image draws without a window, and the style sheet has SVG pictures.
    foreach(plugin platforms/qwindows platforms/qoffscreen imageformats/qsvg)
        cmake_path(GET plugin PARENT_PATH kind)
        install(FILES ${libraries}/plugins/${plugin}.dll DESTINATION ${CMAKE_INSTALL_BINDIR}/${kind})
    endforeach()
endif()

# CPack strips only our own programs.
install(CODE "file(GLOB_RECURSE dlls \${CMAKE_INSTALL_PREFIX}/*.dll)
    execute_process(COMMAND ${CMAKE_STRIP} \${dlls} COMMAND_ERROR_IS_FATAL ANY)")

# Debian's files name the LGPL and the GPL by their place on Debian, so those come along.
install(DIRECTORY ${libraries}/licences DESTINATION share/doc/statewick)
install(FILES /usr/share/common-licenses/GPL-3 /usr/share/common-licenses/LGPL-3
    DESTINATION share/doc/statewick/licences)

set(CPACK_GENERATOR ZIP)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/make-installer.cmake)
