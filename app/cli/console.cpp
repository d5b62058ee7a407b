#include "app/cli/console.h"

#include "app/cli/platform.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace statewick::cli {
namespace {

bool wantsColour() {
    return errorsTakeColour() && std::getenv("NO_COLOR") == nullptr;
}

} // namespace

Json problemJson(std::string_view code, Severity severity, const std::string& where, const Error& message) {
    Json json;
    json.add("code", code);
    json.add("severity", wordFor(severity));
    json.add("where", where);
    json.add("message", message.message);
    json.add("file", message.file);
    json.add("line", message.position.line);
    json.add("column", message.position.column);
    return json;
}

void print(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void printPlain(std::string line) {
    std::ranges::replace_if(
        line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    print(line + '\n');
}

void printJsonLine(const Json& json) {
    print(toText(json) + '\n');
}

bool flushOutput() {
    return std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
}

void printProgress(std::string_view line) {
    constexpr int widest = 60;
    if (errorsGoToATerminal()) {
        std::fputs(fmt::format("\r{:{}}\r", line, widest).c_str(), stderr);
    }
}

void printMessage(Severity severity, const Error& message) {
    static const bool isColoured = wantsColour();
    constexpr int colours[] = {31, 33, 36};
    std::string label(wordFor(severity));
    if (isColoured) {
        label = fmt::format("\x1b[1;{}m{}\x1b[0m", colours[static_cast<int>(severity)], label);
    }
    // A name from a file must not break the line, or talk to the terminal.
    std::string text = message.message;
    std::ranges::replace_if(
        text, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
    std::fflush(stdout);
    std::fputs(fmt::format("{}:{}:{}: {}: {}\n", message.file, message.position.line, message.position.column,
                           label, text)
                   .c_str(),
               stderr);
}

void printWarning(const Error& warning) {
    printMessage(Severity::Warning, warning);
}

void printError(const Error& error) {
    printMessage(Severity::Error, error);
}

Error asError(const Problem& problem) {
    return {fmt::format("{}: {} [{}]", problem.where, problem.message, wordFor(problem.code)),
            problem.position, problem.file};
}

void printProblem(const Problem& problem) {
    printMessage(problem.severity(), asError(problem));
}

Json toJson(const Problem& problem) {
    return problemJson(wordFor(problem.code), problem.severity(), problem.where,
                       {problem.message, problem.position, problem.file});
}

Json toJson(const Error& error) {
    return problemJson("unreadable", Severity::Error, error.file, error);
}

ExitStatus reportUnusable(const Error& error, Json::Array& problems) {
    printError(error);
    problems.push_back(toJson(error));
    return ExitStatus::Unusable;
}

ExitStatus failAsUnusable(const Error& error, bool printsJson) {
    Json::Array problems;
    const ExitStatus status = reportUnusable(error, problems);
    if (printsJson) {
        printJsonLine(Json::Object{{"problems", std::move(problems)}});
    }
    return status;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace statewick::cli
