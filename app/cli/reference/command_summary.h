#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

// The man page and the shells' completion are written from the very definitions that parse a call.
namespace statewick::cli {

struct OptionSummary {
    /// With their dashes. For a positional argument, its one name.
    std::vector<std::string> names;
    std::string description;
    /// What stands for its value, such as FILE. Empty for a flag.
    std::string value = {};
    /// Empty if the value may be anything.
    std::vector<std::string> choices = {};
    bool isRequired = false;
    bool repeats = false;

    bool takesPath() const;
};

struct CommandSummary {
    std::string name;
    std::string description;
    std::vector<OptionSummary> arguments = {};
    std::vector<OptionSummary> options = {};
    std::vector<CommandSummary> commands = {};
};

CommandSummary summaryOf(const CLI::App& app);

} // namespace statewick::cli
