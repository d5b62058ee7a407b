# statewick-cli writes its own man page and the shells' completion, each time that it is linked.

if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

set(made ${PROJECT_BINARY_DIR}/packaging)
file(MAKE_DIRECTORY ${made})
add_custom_command(TARGET statewick-cli POST_BUILD WORKING_DIRECTORY ${made} VERBATIM
    COMMAND statewick-cli --man > statewick-cli.1
    COMMAND gzip -9nf statewick-cli.1
    COMMAND statewick-cli --completion bash > statewick-cli.bash
    COMMAND statewick-cli --completion zsh > statewick-cli.zsh
    COMMAND statewick-cli --completion fish > statewick-cli.fish)

install(FILES ${made}/statewick-cli.1.gz DESTINATION share/man/man1)
install(FILES ${made}/statewick-cli.bash DESTINATION share/bash-completion/completions RENAME statewick-cli)
install(FILES ${made}/statewick-cli.zsh DESTINATION share/zsh/vendor-completions RENAME _statewick-cli)
install(FILES ${made}/statewick-cli.fish DESTINATION share/fish/vendor_completions.d)
