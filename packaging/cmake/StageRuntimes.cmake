# cmake -DOUTPUT=<folder> -DRAPIDJSON=<folder> -P StageRuntimes.cmake
#
# Gathers each runtime as a game gets it. That for C++ is core/runtime and core/search, with the part of
# RapidJSON that they use, and needs no include path.

cmake_minimum_required(VERSION 3.22)

set(top ${CMAKE_CURRENT_LIST_DIR}/../..)
set(cpp ${OUTPUT}/cpp/statewick)

function(copy_sources from to)
    file(GLOB names RELATIVE ${from} ${from}/*.h ${from}/*.cpp)
    foreach(name IN LISTS names)
        file(READ ${from}/${name} code)
        string(REPLACE "#include \"core/runtime/" "#include \"../" code "${code}")
        string(REPLACE "#include \"core/search/" "#include \"" code "${code}")
        string(REGEX REPLACE "#include <(rapidjson/[^>]+)>" "#include \"\\1\"" code "${code}")
        file(WRITE ${to}/${name} "${code}")
    endforeach()
endfunction()

function(copy_rapidjson header)
    if(EXISTS ${cpp}/rapidjson/${header} OR NOT EXISTS ${RAPIDJSON}/${header})
        return()
    endif()
    configure_file(${RAPIDJSON}/${header} ${cpp}/rapidjson/${header} COPYONLY)
    cmake_path(GET header PARENT_PATH folder)
    file(STRINGS ${RAPIDJSON}/${header} includes REGEX "^#include \"")
    foreach(include IN LISTS includes)
        string(REGEX REPLACE "#include \"([^\"]+)\".*" "\\1" name "${include}")
        cmake_path(APPEND folder ${name} OUTPUT_VARIABLE included)
        cmake_path(NORMAL_PATH included)
        copy_rapidjson(${included})
    endforeach()
endfunction()

file(REMOVE_RECURSE ${OUTPUT})
file(GLOB runtimes ${top}/resources/runtimes/*)
list(FILTER runtimes EXCLUDE REGEX "/CMakeLists\\.txt$")
file(COPY ${runtimes} ${top}/LICENSE DESTINATION ${OUTPUT})

copy_sources(${top}/core/runtime ${cpp})
copy_sources(${top}/core/search ${cpp}/search)
copy_rapidjson(reader.h)

# RapidJSON has the same licence, and its headers only point to the text.
file(STRINGS ${RAPIDJSON}/reader.h copyright REGEX "Copyright" LIMIT_COUNT 1)
string(REGEX REPLACE "^// *" "" copyright "${copyright}")
file(READ ${top}/LICENSE licence)
string(REGEX REPLACE "Copyright \\(c\\)[^\n]*" "${copyright}" licence "${licence}")
file(WRITE ${cpp}/rapidjson/licence.txt "${licence}")
