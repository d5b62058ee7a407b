find_package(fmt REQUIRED)
add_executable(verify-bench main.cpp)
target_link_libraries(verify-bench PRIVATE fmt::fmt)

# SPIN writes its verifier as C. It is needed only to run this target.
set(compile_pan cc -O2 -w -DSAFETY -DNOFAIR -DNOCLAIM -DNOBOUNDCHECK pan.c)
add_custom_command(OUTPUT pan-depth pan-breadth DEPENDS counters.pml
    COMMAND spin -a ${CMAKE_CURRENT_SOURCE_DIR}/counters.pml
    COMMAND ${compile_pan} -o pan-depth
    COMMAND ${compile_pan} -DBFS -o pan-breadth)
add_custom_target(run-verify-benchmarks
    verify-bench $<TARGET_FILE:statewick-cli> ${PROJECT_SOURCE_DIR}
    DEPENDS pan-depth pan-breadth USES_TERMINAL)
