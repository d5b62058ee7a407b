#include "app/cli/reference/reference_options.h"

#include "app/cli/reference/man_page.h"
#include "app/cli/reference/shell_completion.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace statewick::cli {

void addReferenceOptions(CLI::App& app, const std::string& version) {
    const auto printManPage = [&app, version] {
        std::cout << manPageOf(summaryOf(app), version);
        throw CLI::Success();
    };
    const auto printCompletion = [&app](const std::string& shell) {
        std::cout << completionScriptOf(summaryOf(app), shell);
        throw CLI::Success();
    };
    app.add_flag_callback("--man", printManPage, "Print the man page, in roff");
    app.add_option_function<std::string>("--completion", printCompletion,
                                         "Print the script that completes commands in this shell")
        ->type_name("SHELL")
        ->check(CLI::IsMember({"bash", "zsh", "fish"}));
}

} // namespace statewick::cli
