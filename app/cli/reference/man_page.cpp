#include "app/cli/reference/man_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace statewick::cli {
namespace {

constexpr const char* manPageEnd = R"(.SH EXIT STATUS
.TP
.B 0
Fine.
.TP
.B 1
Findings: an error in a chart, a failed expect, a fault or a broken rule.
.TP
.B 2
A wrong call, or a file that cannot be read or written.
.TP
.B 3
Not proven: a search was not complete.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If set, messages have no colour.
.SH SEE ALSO
.BR statewick (1)
.PP
The manual is under F1 in the editor, and in
.I share/statewick/manual
below the installation's prefix.
)";

std::string asRoff(std::string_view text) {
    // A dot or a quote at the start of a line would be a request.
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char character : text) {
        if (character == '\\') {
            escaped += "\\e";
        } else if (character == '-') {
            escaped += "\\-";
        } else {
            escaped += character == '\n' ? ' ' : character;
        }
    }
    return escaped;
}

std::string roffOfArgument(const OptionSummary& argument) {
    return fmt::format("\\fI{}\\fR{}", asRoff(argument.names.front()), argument.repeats ? "..." : "");
}

std::string roffOfOption(const std::string& names, const OptionSummary& option) {
    std::string text = fmt::format("\\fB{}\\fR", asRoff(names));
    if (!option.choices.empty()) {
        text += fmt::format(" {}", asRoff(fmt::to_string(fmt::join(option.choices, " | "))));
    } else if (!option.value.empty()) {
        text += fmt::format(" \\fI{}\\fR", asRoff(option.value));
    }
    return text;
}

std::string synopsisOf(const CommandSummary& command) {
    std::string text = asRoff(command.name);
    for (const OptionSummary& argument : command.arguments) {
        text += argument.isRequired ? ' ' + roffOfArgument(argument)
                                    : fmt::format(" [{}]", roffOfArgument(argument));
    }
    for (const OptionSummary& option : command.options) {
        if (option.isRequired) {
            text += ' ' + roffOfOption(option.names.front(), option);
        }
    }
    return text;
}

std::string roffListOf(const CommandSummary& command) {
    std::string text;
    for (const OptionSummary& argument : command.arguments) {
        text += fmt::format(".TP\n{}\n{}.\n", roffOfArgument(argument), asRoff(argument.description));
    }
    for (const OptionSummary& option : command.options) {
        // Every command has it, so it is listed once, for the program.
        if (option.names.back() != "--help" || !command.commands.empty()) {
            text += fmt::format(".TP\n{}\n{}.\n",
                                roffOfOption(fmt::to_string(fmt::join(option.names, ", ")), option),
                                asRoff(option.description));
        }
    }
    return text;
}

} // namespace

std::string manPageOf(const CommandSummary& program, const std::string& version) {
    std::string page =
        fmt::format(R"(.TH STATEWICK\-CLI 1 "" "Statewick {0}" "User Commands"
.ad l
.SH NAME
{1} \- check, run and export game state machines
.SH SYNOPSIS
.B {1}
.I COMMAND
[\fIOPTION\fR...] [\fIARGUMENT\fR...]
.SH DESCRIPTION
{2}
It needs no display.
.SH OPTIONS
{3}.SH COMMANDS
)",
                    version, asRoff(program.name), asRoff(program.description), roffListOf(program));
    for (const CommandSummary& command : program.commands) {
        page += fmt::format(".SS {}\n{}.\n{}", synopsisOf(command), asRoff(command.description),
                            roffListOf(command));
    }
    return page + manPageEnd;
}

} // namespace statewick::cli
