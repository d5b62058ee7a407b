# What every program needs on Windows: a manifest, an icon, and as much stack as Linux gives.

enable_language(RC)
set(icon ${PROJECT_BINARY_DIR}/packaging/statewick.ico)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/packaging)
foreach(size 16 32 48 256)
    list(APPEND pictures ${PROJECT_BINARY_DIR}/packaging/icon-${size}.png)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND rsvg-convert --width ${size} --height ${size}
        --output ${PROJECT_BINARY_DIR}/packaging/icon-${size}.png ${PROJECT_SOURCE_DIR}/resources/icons/app.svg)
endforeach()
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND icotool --create --output ${icon} ${pictures})
configure_file(${CMAKE_CURRENT_LIST_DIR}/program.rc.in packaging/program.rc @ONLY)

add_library(statewick_program_resources OBJECT ${PROJECT_BINARY_DIR}/packaging/program.rc)
add_link_options(-Wl,--stack,8388608)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
