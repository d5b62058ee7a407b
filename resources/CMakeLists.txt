# The editor looks for the examples at ../share/statewick, in the build folder as after installing.
file(GLOB examples CONFIGURE_DEPENDS examples/*)
foreach(example IN LISTS examples)
    cmake_path(GET example FILENAME name)
    configure_file(${example} ${PROJECT_BINARY_DIR}/share/statewick/examples/${name} COPYONLY)
endforeach()

install(DIRECTORY examples manual schemas DESTINATION share/statewick)

# F1 reads the manual there too, and the manual links to the schemas.
if(STATEWICK_EDITOR)
    set(shared ${PROJECT_BINARY_DIR}/share/statewick)
    file(GLOB_RECURSE manual_files CONFIGURE_DEPENDS manual/* schemas/*)
    add_custom_command(OUTPUT manual.stamp DEPENDS ${manual_files}
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${shared}/manual ${shared}/schemas
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/manual ${shared}/manual
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/schemas ${shared}/schemas
        COMMAND ${CMAKE_COMMAND} -E touch manual.stamp
        COMMENT "Copying the manual" VERBATIM)
    add_custom_target(manual-files DEPENDS manual.stamp)
    add_dependencies(statewick manual-files)
endif()

# Qt's lupdate and lrelease are needed only once there is something to translate.
if(STATEWICK_EDITOR)
    set(tool_folders ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS})
    find_program(STATEWICK_LUPDATE lupdate HINTS ${tool_folders} NO_DEFAULT_PATH)
    find_program(STATEWICK_LRELEASE lrelease HINTS ${tool_folders} NO_DEFAULT_PATH)
    file(GLOB translations CONFIGURE_DEPENDS translations/*.ts)

    # Writes the template for a new language, and brings each translation up to date.
    if(STATEWICK_LUPDATE)
        set(phrases ${CMAKE_CURRENT_BINARY_DIR}/phrases.cpp)
        add_custom_target(extract-text
            COMMAND ${CMAKE_COMMAND} -DOUTPUT=${phrases} -P packaging/cmake/ExtractPhrases.cmake
            COMMAND ${STATEWICK_LUPDATE} -I . -locations none -no-obsolete app/desktop editor ${phrases}
                -ts ${PROJECT_BINARY_DIR}/statewick.ts ${translations}
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
    endif()

    if(STATEWICK_LRELEASE AND translations)
        set(folder ${PROJECT_BINARY_DIR}/share/statewick/translations)
        file(MAKE_DIRECTORY ${folder})
        foreach(translation IN LISTS translations)
            cmake_path(GET translation STEM name)
            add_custom_command(OUTPUT ${folder}/${name}.qm DEPENDS ${translation}
                COMMAND ${STATEWICK_LRELEASE} -silent ${translation} -qm ${folder}/${name}.qm VERBATIM)
            list(APPEND compiled ${folder}/${name}.qm)
        endforeach()
        add_custom_target(translations DEPENDS ${compiled})
        add_dependencies(statewick translations)
        install(FILES ${compiled} DESTINATION share/statewick/translations)
    endif()
endif()
