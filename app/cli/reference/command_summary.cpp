#include "app/cli/reference/command_summary.h"

#include <CLI/App.hpp>

namespace statewick::cli {
namespace {

OptionSummary summaryOfOption(const CLI::Option& option) {
    OptionSummary summary{{}, option.get_description()};
    summary.isRequired = option.get_required();
    summary.repeats = option.get_items_expected_max() > 1;
    if (!option.nonpositional()) {
        summary.names.push_back(option.get_name(true));
    }
    for (const std::string& name : option.get_snames()) {
        summary.names.push_back('-' + name);
    }
    for (const std::string& name : option.get_lnames()) {
        summary.names.push_back("--" + name);
    }
    if (option.get_items_expected_max() == 0) {
        return summary;
    }
    // CLI11 tells what a check allows only in the name of the type, as in TEXT:{bash,zsh}.
    const std::string type = option.get_type_name();
    summary.value = type.substr(0, type.find(':'));
    if (const std::size_t open = type.find('{'); open != std::string::npos) {
        summary.choices = CLI::detail::split(type.substr(open + 1, type.find('}') - open - 1), ',');
    }
    return summary;
}

} // namespace

bool OptionSummary::takesPath() const {
    return value == "FILE" || value == "DIR";
}

CommandSummary summaryOf(const CLI::App& app) {
    CommandSummary summary{app.get_name(), app.get_description()};
    for (const CLI::Option* option : app.get_options()) {
        (option->nonpositional() ? summary.options : summary.arguments).push_back(summaryOfOption(*option));
    }
    for (const CLI::App* command : app.get_subcommands({})) {
        summary.commands.push_back(summaryOf(*command));
    }
    return summary;
}

} // namespace statewick::cli
