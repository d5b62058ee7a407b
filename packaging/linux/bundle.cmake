# CPack runs this before it packs. The archive gets every library but glibc's, so it needs nothing installed.

if(NOT CPACK_GENERATOR STREQUAL TGZ)
    return()
endif()

set(top ${CPACK_TEMPORARY_DIRECTORY})
set(own ${top}/lib/statewick)
set(licences ${top}/share/doc/statewick/licences)
file(GLOB programs ${top}/bin/*)

set(originals "")
file(MAKE_DIRECTORY ${own})
if(CPACK_STATEWICK_QT_PLUGINS)
    # --export-image draws without a window, and the style sheet has SVG pictures.
    foreach(plugin platforms/libqxcb platforms/libqoffscreen imageformats/libqsvg
            platforminputcontexts/libcomposeplatforminputcontextplugin
            platforminputcontexts/libibusplatforminputcontextplugin)
        cmake_path(GET plugin PARENT_PATH kind)
        list(APPEND originals ${CPACK_STATEWICK_QT_PLUGINS}/${plugin}.so)
        file(COPY ${CPACK_STATEWICK_QT_PLUGINS}/${plugin}.so DESTINATION ${own}/plugins/${kind})
    endforeach()
    file(WRITE ${top}/bin/qt.conf "[Paths]\nPrefix = ../lib/statewick\nPlugins = plugins\n")
endif()

execute_process(COMMAND ldd ${programs} ${originals} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "=> /[^ ]+" libraries "${listing}")
list(TRANSFORM libraries REPLACE "=> " "")
list(REMOVE_DUPLICATES libraries)
list(FILTER libraries EXCLUDE REGEX "/lib(c|m|dl|pthread|resolv|rt)\\.so")
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} real)
    file(COPY_FILE ${real} ${own}/${name})
    list(APPEND originals ${real})
    # A library with a search path of its own would not follow the programs'.
    execute_process(COMMAND patchelf --print-rpath ${real} OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(path)
        execute_process(COMMAND patchelf --remove-rpath ${own}/${name} COMMAND_ERROR_IS_FATAL ANY)
    endif()
endforeach()
# Unlike a RUNPATH, an RPATH also holds for what the libraries and the plugins load.
execute_process(COMMAND patchelf --force-rpath --set-rpath $ORIGIN/../lib/statewick ${programs}
    COMMAND_ERROR_IS_FATAL ANY)

# dpkg knows some files under /usr and some without it.
list(TRANSFORM originals REPLACE "^/usr" "*" OUTPUT_VARIABLE patterns)
execute_process(COMMAND dpkg-query --search ${patterns} OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ":[^\n]*\n" ";" packages "${owners}")
list(APPEND packages libcli11-dev)
list(FILTER packages EXCLUDE REGEX "^$")
list(REMOVE_DUPLICATES packages)
# Debian's files name the common licences by their place on Debian, so those come along.
file(COPY /usr/share/common-licenses DESTINATION ${licences})
foreach(package IN LISTS packages)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${licences}/${package}.txt)
endforeach()
execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}\n" ${packages}
    COMMAND sort -u OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${licences}/sources.txt
    "The libraries are those of these source packages of Debian, which https://snapshot.debian.org keeps.\n\n${sources}")
