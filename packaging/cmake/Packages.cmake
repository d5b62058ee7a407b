# `cpack` in the build folder makes the packages of this platform.

set(STATEWICK_MAINTAINER "The Statewick authors <maintainers@statewick.invalid>" CACHE STRING
    "Whom a package names as its maintainer")

set(CPACK_PACKAGE_NAME statewick)
set(CPACK_PACKAGE_VENDOR "The Statewick authors")
set(CPACK_PACKAGE_CONTACT ${STATEWICK_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor, debugger and verifier for game state machines")
set(CPACK_PACKAGE_DESCRIPTION
"Statewick draws the state machines of characters, quests and tasks, finds
their mistakes, steps them with a log that says why, and exports them with
a runtime for C++, C#, Godot, JavaScript or Lua. Its command line checks,
tests and exports charts without a display.")
string(TOLOWER statewick-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
# Whatever the umask of whoever builds it.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

file(READ LICENSE own_licence)
file(READ resources/fonts/OFL.txt font_licence)
configure_file(packaging/copyright.in packaging/copyright @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/packaging/copyright DESTINATION share/doc/statewick)

if(WIN32)
    include(packaging/windows/install.cmake)
elseif(NOT APPLE)
    include(packaging/linux/install.cmake)
endif()

include(CPack)
