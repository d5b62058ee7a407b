# What every target of the project shares: warnings, precompiled headers, and a faster linker where present.

include(CheckLinkerFlag)

check_linker_flag(CXX -fuse-ld=mold STATEWICK_HAS_MOLD)
if(STATEWICK_HAS_MOLD AND NOT WIN32)
    add_link_options(-fuse-ld=mold)
endif()

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic>")
add_compile_options($<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${STATEWICK_WARNINGS_AS_ERRORS}>>:-Werror>)
# A fused multiply-add would round floats differently from the other runtimes.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # These misfire inside std::string and std::variant when GCC optimises.
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict;-Wno-maybe-uninitialized>")
endif()

# Includes are spelled from the top of the checkout, so each one shows the layer that it reaches into.
function(statewick_layer name)
    add_library(${name} STATIC ${ARGN})
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
endfunction()

function(statewick_program name)
    add_executable(${name} ${ARGN})
    if(WIN32)
        target_link_libraries(${name} PRIVATE statewick_program_resources)
    endif()
endfunction()

function(statewick_precompile name)
    target_precompile_headers(${name} PRIVATE
        <algorithm> <filesystem> <functional> <map> <memory> <optional> <string> <unordered_map>
        <unordered_set> <variant> <vector> ${ARGN})
endfunction()

# A precompiled header takes as long as ten source files, so targets with the same flags share one.
function(statewick_reuse_precompiled name provider)
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${name} REUSE_FROM ${provider})
    endif()
endfunction()

# See core/runtime/machine/hot_path.h.
function(statewick_flatten_hot_paths target)
    # Position-independent code may otherwise inline none of its own functions.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} marks REGEX "STATEWICK_HOT_PATH")
        if(marks AND source MATCHES "\\.cpp$")
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                COMPILE_DEFINITIONS $<$<CONFIG:Release,RelWithDebInfo>:STATEWICK_FLATTEN>)
        endif()
    endforeach()
endfunction()

# The sources and headers in the given folders, found afresh at each build.
function(statewick_sources result)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${sources} ${headers})
    set(${result} ${found} PARENT_SCOPE)
endfunction()
