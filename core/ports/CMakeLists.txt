# What `export --runtime` copies into a game. The programs look for it at ../share/statewick/runtimes.
set(staged ${PROJECT_BINARY_DIR}/share/statewick/runtimes)
set(script ${PROJECT_SOURCE_DIR}/packaging/cmake/StageRuntimes.cmake)
file(GLOB_RECURSE originals CONFIGURE_DEPENDS
    * ${PROJECT_SOURCE_DIR}/core/base/* ${PROJECT_SOURCE_DIR}/core/runtime/* ${PROJECT_SOURCE_DIR}/core/search/*)
# The list is an input too, so that a file that is gone goes from the copy.
file(CONFIGURE OUTPUT originals.txt CONTENT "${originals}" @ONLY)

add_custom_command(OUTPUT staged.stamp
    DEPENDS ${originals} ${script} ${PROJECT_SOURCE_DIR}/LICENSE ${CMAKE_CURRENT_BINARY_DIR}/originals.txt
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${staged} -DRAPIDJSON=${RAPIDJSON_INCLUDE_DIR}/rapidjson
        -DFAST_FLOAT=${FAST_FLOAT_INCLUDE_DIR}/fast_float -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch staged.stamp
    COMMENT "Gathering the runtimes' files" VERBATIM)
add_custom_target(runtime-files DEPENDS staged.stamp)

install(DIRECTORY ${staged} DESTINATION share/statewick)
include(${PROJECT_SOURCE_DIR}/packaging/cmake/RuntimePackage.cmake)
