# cmake -DOUTPUT=<folder> -DRAPIDJSON=<folder> -DFAST_FLOAT=<folder> -P StageRuntimes.cmake
#
# Gathers each runtime as a game gets it. That for C++ is core/base and core/runtime in one folder, and
# core/search, with the parts of RapidJSON and fast_float that they use. It needs no include path. Unity's
# package holds that for C#.

cmake_minimum_required(VERSION 3.22)

set(top ${CMAKE_CURRENT_LIST_DIR}/../..)
set(cpp ${OUTPUT}/cpp/statewick)

# `up` leads from `to` to the folder that holds the base and the runtime.
function(copy_sources from to up)
    file(GLOB_RECURSE sources ${from}/*.h ${from}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/work_progress\\.h$")
    foreach(source IN LISTS sources)
        cmake_path(GET source FILENAME name)
        file(READ ${source} code)
        string(REGEX REPLACE "#include \"core/(base|runtime/[a-z]+)/" "#include \"${up}" code "${code}")
        string(REPLACE "#include \"core/search/" "#include \"" code "${code}")
        string(REGEX REPLACE "#include <((rapidjson|fast_float)/[^>]+)>" "#include \"\\1\"" code "${code}")
        file(WRITE ${to}/${name} "${code}")
    endforeach()
endfunction()

function(copy_header from to header)
    if(EXISTS ${to}/${header} OR NOT EXISTS ${from}/${header})
        return()
    endif()
    configure_file(${from}/${header} ${to}/${header} COPYONLY)
    cmake_path(GET header PARENT_PATH folder)
    file(STRINGS ${from}/${header} includes REGEX "^#include \"")
    foreach(include IN LISTS includes)
        string(REGEX REPLACE "#include \"([^\"]+)\".*" "\\1" name "${include}")
        cmake_path(APPEND folder ${name} OUTPUT_VARIABLE included)
        cmake_path(NORMAL_PATH included)
        copy_header(${from} ${to} ${included})
    endforeach()
endfunction()

# Both libraries have our licence, and their headers at most point to its text.
function(write_licence to copyright)
    file(READ ${top}/LICENSE licence)
    string(REGEX REPLACE "Copyright \\(c\\)[^\n]*" "${copyright}" licence "${licence}")
    file(WRITE ${to}/licence.txt "${licence}")
endfunction()

file(REMOVE_RECURSE ${OUTPUT})
file(GLOB runtimes ${top}/core/ports/*)
list(FILTER runtimes EXCLUDE REGEX "/CMakeLists\\.txt$")
file(COPY ${runtimes} ${top}/LICENSE DESTINATION ${OUTPUT})

file(COPY ${top}/core/ports/csharp/Statewick/ DESTINATION ${OUTPUT}/unity/Packages/com.statewick.runtime/Runtime)

copy_sources(${top}/core/base ${cpp} "")
copy_sources(${top}/core/runtime ${cpp} "")
copy_sources(${top}/core/search ${cpp}/search ../)
copy_header(${RAPIDJSON} ${cpp}/rapidjson reader.h)
copy_header(${FAST_FLOAT} ${cpp}/fast_float fast_float.h)

file(STRINGS ${RAPIDJSON}/reader.h copyright REGEX "Copyright" LIMIT_COUNT 1)
string(REGEX REPLACE "^// *" "" copyright "${copyright}")
write_licence(${cpp}/rapidjson "${copyright}")
write_licence(${cpp}/fast_float "Copyright (c) 2021 The fast_float authors")
