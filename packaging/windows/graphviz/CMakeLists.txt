# The parts of Graphviz that read a graph and lay it out with dot, as one DLL. Its own build needs MSVC.

cmake_minimum_required(VERSION 3.22)
project(Graphviz C)

set(GRAPHVIZ "" CACHE PATH "The source of Graphviz 2.42")
set(lib ${GRAPHVIZ}/lib)
set(made ${PROJECT_BINARY_DIR})

function(generate output)
    execute_process(${ARGN} OUTPUT_FILE ${made}/${output} WORKING_DIRECTORY ${made} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

generate(parsers.log COMMAND bison -Wnone -d -o grammar.c ${lib}/cgraph/grammar.y)
generate(parsers.log COMMAND flex -o scan.c ${lib}/cgraph/scan.l)
generate(parsers.log COMMAND bison -Wnone -d -o htmlparse.c ${lib}/common/htmlparse.y)
# The rest of Graphviz knows the two parsers by these prefixes.
generate(parsers.log COMMAND sed -i s/yy/aag/g grammar.c grammar.h scan.c)
generate(parsers.log COMMAND sed -i s/yy/html/g htmlparse.c htmlparse.h)
generate(colortbl.h COMMAND awk -f ${GRAPHVIZ}/awk/colortbl.awk ${lib}/common/color_names)
configure_file(${GRAPHVIZ}/windows/include/ps_font_equiv.h ps_font_equiv.h COPYONLY)
file(CONFIGURE OUTPUT compat.h CONTENT "")
file(CONFIGURE OUTPUT builddate.h CONTENT "#define BUILDDATE \"\"\n")
file(CONFIGURE OUTPUT config.h CONTENT "#define PACKAGE_VERSION \"2.42.2\"\n#define DEFAULT_DPI 96\n")

file(GLOB sources ${lib}/cdt/*.c ${lib}/cgraph/*.c ${lib}/common/*.c ${lib}/dotgen/*.c ${lib}/gvc/*.c
    ${lib}/label/*.c ${lib}/pack/*.c ${lib}/pathplan/*.c ${lib}/xdot/*.c ${GRAPHVIZ}/plugin/dot_layout/*.c)
list(FILTER sources EXCLUDE REGEX
    "/(main[123]?|tester|cmpnd|nrtmain|ptest|(dia|hpgl|mif|mp|pic|vtx)gen|strn?casecmp|gvbuffstderr)\\.c$")
add_library(graphviz SHARED ${sources} ${made}/grammar.c ${made}/scan.c ${made}/htmlparse.c stable_sort.c)

set(folders cdt cgraph common dotgen fdpgen gvc label pack pathplan xdot)
list(TRANSFORM folders PREPEND ${lib}/)
target_include_directories(graphviz PRIVATE . ${made} ${folders})
target_compile_definitions(graphviz PRIVATE
    EXPORT_AGXBUF EXPORT_CDT EXPORT_CGHDR EXPORT_CGRAPH EXPORT_XDOT GVC_EXPORTS GVDLL PATHPLAN_EXPORTS _BLD_gvc=1
    HAVE_INTPTR_T HAVE_SSIZE_T HAVE_STRCASECMP HAVE_STRINGS_H HAVE_STRNCASECMP HAVE_UNISTD_H HAVE_VSNPRINTF
    qsort=stable_sort)
target_compile_options(graphviz PRIVATE -w -fcommon -fpermissive -ffp-contract=off)
target_link_options(graphviz PRIVATE -Wl,--export-all-symbols)

install(TARGETS graphviz RUNTIME)
# Statewick looks for it under the names that it has on Linux.
foreach(name cgraph gvc gvplugin_dot_layout)
    install(FILES $<TARGET_LINKER_FILE:graphviz> DESTINATION lib RENAME lib${name}.dll.a)
endforeach()
install(DIRECTORY ${lib}/cdt/ ${lib}/cgraph/ ${lib}/common/ ${lib}/gvc/ ${lib}/pathplan/
    DESTINATION include/graphviz FILES_MATCHING PATTERN "*.h" PATTERN "m[ae][lm]*.h" EXCLUDE)
