# The editor looks for the examples at ../share/statewick, in the build folder as after installing.
file(GLOB examples CONFIGURE_DEPENDS examples/*)
foreach(example IN LISTS examples)
    cmake_path(GET example FILENAME name)
    configure_file(${example} ${PROJECT_BINARY_DIR}/share/statewick/examples/${name} COPYONLY)
endforeach()

install(DIRECTORY examples manual schemas DESTINATION share/statewick)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/statewick)
install(DIRECTORY fonts/ DESTINATION share/doc/statewick/fonts FILES_MATCHING PATTERN "*.txt")
