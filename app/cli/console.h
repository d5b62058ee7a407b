#pragma once

#include "app/cli/commands.h"
#include "core/compile/problem.h"

namespace statewick::cli {

/// Writes to standard output. A failure shows in flushOutput().
void print(std::string_view text);
/// Adds a line end. A name from a file must not break the line, or talk to the terminal.
void printPlain(std::string line);
void printJsonLine(const Json& json);
/// Returns whether all output so far was written.
bool flushOutput();

/// Writes over the last line of progress, if standard error is a terminal. An empty one clears it.
void printProgress(std::string_view line);

// To standard error, as `file:line:column: severity: message`, in colour on a terminal.
void printMessage(Severity severity, const Error& message);
void printError(const Error& error);
void printWarning(const Error& warning);
void printProblem(const Problem& problem);

/// A problem, worded as one error.
Error asError(const Problem& problem);

Json problemJson(std::string_view code, Severity severity, const std::string& where, const Error& message);
Json toJson(const Problem& problem);
/// Describes a file that cannot be read, as a problem with the code "unreadable".
Json toJson(const Error& error);
/// Prints the error, and adds it to `problems`.
ExitStatus reportUnusable(const Error& error, Json::Array& problems);

/// For an error that ends the command. It prints `{"problems": […]}` if asked to.
ExitStatus failAsUnusable(const Error& error, bool printsJson);

/// "1 error", "2 errors"
std::string counted(std::size_t count, std::string_view noun);

} // namespace statewick::cli
