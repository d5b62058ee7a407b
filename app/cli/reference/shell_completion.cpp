#include "app/cli/reference/shell_completion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace statewick::cli {
namespace {

/// For the inside of single quotes. Each of `special` gets a backslash.
std::string quotedForShell(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char character : text) {
        if (special.find(character) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += character == '\'' ? std::string("'\\''") : std::string(1, character);
    }
    return escaped;
}

std::string bashCaseOf(const CommandSummary& command, const std::string& pattern) {
    std::vector<std::string> names;
    std::string afterOption;
    for (const OptionSummary& option : command.options) {
        names.insert(names.end(), option.names.begin(), option.names.end());
        if (!option.value.empty() && !option.takesPath()) {
            afterOption += fmt::format("        {}) words='{}' ;;\n", fmt::join(option.names, " | "),
                                       fmt::join(option.choices, " "));
        }
    }
    for (const CommandSummary& inner : command.commands) {
        names.push_back(inner.name);
    }
    return fmt::format(
        "    {})\n        case $previous in\n{}        *) words='{}' paths={} ;;\n        esac\n        ;;\n",
        pattern, afterOption, fmt::join(names, " "), command.commands.empty() ? "yes" : "no");
}

std::string bashScriptOf(const CommandSummary& program) {
    std::string cases;
    for (const CommandSummary& command : program.commands) {
        cases += bashCaseOf(command, command.name);
    }
    return fmt::format(R"sh(_statewick_cli() {{
    local current=$2 previous=$3 command='' words='' paths=no
    ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}
    case $command in
{}{}    esac
    if [[ $paths == yes && $current != -* ]]; then
        compopt -o default 2>/dev/null
    else
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    fi
}}
complete -F _statewick_cli {}
)sh",
                       cases, bashCaseOf(program, "*"), program.name);
}

std::string zshSpecsOf(const CommandSummary& command) {
    std::string specs;
    for (const OptionSummary& option : command.options) {
        std::string value;
        if (!option.value.empty()) {
            const std::string choices =
                option.choices.empty() ? " " : fmt::format("({})", fmt::join(option.choices, " "));
            value = fmt::format(":{}:{}", option.value, option.takesPath() ? "_files" : choices);
        }
        for (const std::string& name : option.names) {
            specs += fmt::format(" \\\n        '{}[{}]{}'", name, quotedForShell(option.description, "[]\\"),
                                 value);
        }
    }
    return specs;
}

std::string zshScriptOf(const CommandSummary& program) {
    std::string cases;
    std::string commands;
    for (const CommandSummary& command : program.commands) {
        cases +=
            fmt::format("{})\n    shift words\n    ((CURRENT--))\n    _arguments '*:file:_files'{}\n    ;;\n",
                        command.name, zshSpecsOf(command));
        commands += fmt::format("\n        '{}:{}'", command.name, quotedForShell(command.description, "\\"));
    }
    return fmt::format(R"sh(#compdef {}

case ${{${{(M)CURRENT:#<3->}}:+$words[2]}} in
{}*)
    local -a subcommands=({})
    _arguments '1:command:{{_describe command subcommands}}'{}
    ;;
esac
)sh",
                       program.name, cases, commands, zshSpecsOf(program));
}

std::string fishLinesOf(const CommandSummary& command, const std::string& start) {
    std::string lines;
    for (const OptionSummary& option : command.options) {
        lines += start;
        for (const std::string& name : option.names) {
            lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        }
        if (!option.value.empty()) {
            lines += option.takesPath() ? " -r" : fmt::format(" -x -a '{}'", fmt::join(option.choices, " "));
        }
        lines += fmt::format(" -d '{}'\n", quotedForShell(option.description, "\\"));
    }
    return lines;
}

std::string fishScriptOf(const CommandSummary& program) {
    const std::string atFirstWord = fmt::format("complete -c {} -n __fish_use_subcommand", program.name);
    std::string script = fishLinesOf(program, atFirstWord);
    for (const CommandSummary& command : program.commands) {
        script += fmt::format("{} -f -a {} -d '{}'\n", atFirstWord, command.name,
                              quotedForShell(command.description, "\\"));
        script += fishLinesOf(command, fmt::format("complete -c {} -n '__fish_seen_subcommand_from {}'",
                                                   program.name, command.name));
    }
    return script;
}

} // namespace

std::string completionScriptOf(const CommandSummary& program, const std::string& shell) {
    if (shell == "zsh") {
        return zshScriptOf(program);
    }
    return shell == "fish" ? fishScriptOf(program) : bashScriptOf(program);
}

} // namespace statewick::cli
