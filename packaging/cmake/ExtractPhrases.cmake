# cmake -DOUTPUT=<file> -P ExtractPhrases.cmake
#
# Writes the literal of every phrase() and phraseForLater() as source that lupdate can read. lupdate cannot
# take the calls as they are: it would give each class a context, and mistake their parts for comments.

cmake_minimum_required(VERSION 3.22)

set(top ${CMAKE_CURRENT_LIST_DIR}/../..)
file(GLOB_RECURSE sources RELATIVE ${top}
    ${top}/core/*.cpp ${top}/core/*.h ${top}/editor/*.cpp ${top}/editor/*.h ${top}/app/*.cpp ${top}/app/*.h)
list(REMOVE_ITEM sources core/base/phrase.h)

set(call "[^A-Za-z_]phrase(ForLater)?\\([ \r\n]*")
set(literals "(\"[^\"\\\\]*(\\\\.[^\"\\\\]*)*\"[ \r\n]*)+")

set(marked "")
foreach(source IN LISTS sources)
    file(READ ${top}/${source} code)
    if(code MATCHES "${call}[^\") \r\n][^\n]*")
        message(SEND_ERROR "${source}: a phrase must start with a literal:${CMAKE_MATCH_0}")
    endif()

    # CMake's lists give these three a meaning, so they become escapes.
    string(REPLACE ";" "\\073" code "${code}")
    string(REPLACE "[" "\\133" code "${code}")
    string(REPLACE "]" "\\135" code "${code}")

    string(REGEX MATCHALL "${call}${literals}" phrases "${code}")
    foreach(phrase IN LISTS phrases)
        string(REGEX MATCH "\".*\"" english "${phrase}")
        string(APPEND marked "QT_TRANSLATE_NOOP(\"statewick::core\", ${english});\n")
    endforeach()
endforeach()
file(WRITE ${OUTPUT} "${marked}")
