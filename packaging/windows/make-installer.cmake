# CPack runs this once it has made the ZIP, whose files are then still laid out.

set(files ${CPACK_TEMPORARY_DIRECTORY})
file(GLOB_RECURSE entries LIST_DIRECTORIES true RELATIVE ${files} ${files}/*)
# A folder comes after what it holds.
list(REVERSE entries)
foreach(entry IN LISTS entries)
    string(REPLACE / \\ path ${entry})
    if(IS_DIRECTORY ${files}/${entry})
        string(APPEND removals "RMDir \"$INSTDIR\\${path}\"\n")
    else()
        string(APPEND removals "Delete \"$INSTDIR\\${path}\"\n")
    endif()
endforeach()
file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/removals.nsh "${removals}")

execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND makensis -V2 -WX -DVERSION=${CPACK_PACKAGE_VERSION} -DFILES=${files}
    -DREMOVALS=${CPACK_TOPLEVEL_DIRECTORY}/removals.nsh -DICON=${CPACK_PACKAGE_DIRECTORY}/../packaging/statewick.ico
    -DOUTPUT=${CPACK_PACKAGE_DIRECTORY}/${CPACK_PACKAGE_FILE_NAME}-setup.exe ${CMAKE_CURRENT_LIST_DIR}/installer.nsi)
