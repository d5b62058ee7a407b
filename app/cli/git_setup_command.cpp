#include "app/cli/console.h"
#include "app/cli/platform.h"
#include "app/cli/team_commands.h"
#include "core/base/text.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"

#include <fmt/format.h>

#include <cstdio>

namespace statewick::cli {
namespace {

constexpr std::string_view attributesLine = "*.fsm.json merge=statewick diff=statewick";

/// Git runs a driver with `sh` on every system.
std::string quotedForSh(std::string_view word) {
    return '\'' + join(split(word, '\''), R"('\'')") + '\'';
}

/// What git prints, or nothing if it fails. `arguments` are fixed words: none is a user's.
std::optional<std::string> askGit(const std::string& arguments) {
#ifdef _WIN32
    std::FILE* pipe = _popen(("git " + arguments + " 2>NUL").c_str(), "r");
    const auto finish = _pclose;
#else
    // NOLINTNEXTLINE(cert-env33-c)
    std::FILE* pipe = ::popen(("git " + arguments + " 2>/dev/null").c_str(), "r");
    const auto finish = ::pclose;
#endif
    std::string output;
    for (int byte = 0; pipe != nullptr && (byte = std::fgetc(pipe)) != EOF;) {
        output += static_cast<char>(byte);
    }
    return pipe != nullptr && finish(pipe) == 0 ? std::optional(std::string(trimmed(output))) : std::nullopt;
}

/// Where a chart cannot be read, or this program has gone, each driver leaves the work to git itself.
std::vector<std::pair<std::string, std::string>> driverSettings() {
    const std::string program = quotedForSh(canonicalPath(programPath()));
    return {{"merge.statewick.driver", fmt::format("{} merge %O %A %B --path=%P; s=$?; test $s -le 1 && exit "
                                                   "$s; git merge-file -L ours -L base -L theirs %A %O %B",
                                                   join(split(program, '%'), "%%"))},
            {"diff.statewick.command",
             fmt::format(R"(f() {{ printf '%s\n' "$1"; test $# -lt 7 || {} diff --path="$1" -- "$2" "$5"; )"
                         R"(test $? -le 1 || git diff --no-index --no-ext-diff -- "$2" "$5"; true; }}; f)",
                         program)}};
}

/// Adds lines to a file that git reads, and keeps what it has.
std::optional<Error> appendLines(const std::string& path, std::string_view lines) {
    std::error_code ignored;
    Result<std::string> held =
        std::filesystem::exists(toPath(path), ignored) ? readFile(path) : std::string();
    if (!held) {
        return held.error();
    }
    return writeFile(
        path, fmt::format("{}{}{}\n", *held, held->empty() || held->ends_with('\n') ? "" : "\n", lines));
}

} // namespace

ExitStatus gitSetupCommand(const GitSetupOptions& options) {
    const std::optional<std::string> top = askGit("rev-parse --show-toplevel");
    const std::optional<std::string> config = askGit("rev-parse --git-path config");
    if (!top || !config) {
        return failAsUnusable(
            {"this is not inside a git repository, or git is not installed; run it in your checkout",
             {},
             canonicalPath(".")},
            options.json);
    }
    std::vector<std::string> changes;
    for (const auto& [key, value] : driverSettings()) {
        if (askGit("config --local --get " + key) == value) {
            continue;
        }
        // The value goes into the file, since no way of quoting it for a shell holds on every system.
        askGit("config --local --unset-all " + key);
        const std::vector<std::string> names = split(key, '.');
        if (const auto failure = appendLines(*config, fmt::format("[{} \"{}\"]\n\t{} = {}", names[0],
                                                                  names[1], names[2], toText(Json(value))))) {
            return failAsUnusable(*failure, options.json);
        }
        changes.push_back(fmt::format("set {} in {}", key, *config));
    }
    const std::string attributes = *top + "/.gitattributes";
    if (const Result<std::string> held = readTextFile(attributes);
        !held || ('\n' + *held).find('\n' + std::string(attributesLine)) == std::string::npos) {
        if (const std::optional<Error> failure = appendLines(attributes, attributesLine)) {
            return failAsUnusable(*failure, options.json);
        }
        changes.push_back(fmt::format("added `{}` to {}; commit it, and have everyone run git-setup once",
                                      attributesLine, attributes));
    }
    if (options.json) {
        printJsonLine(Json::Object{{"changed", Json::strings(changes)}});
    } else {
        std::ranges::for_each(changes.empty()
                                  ? std::vector<std::string>{"git is set up already; nothing was changed"}
                                  : changes,
                              printPlain);
    }
    return ExitStatus::Fine;
}

} // namespace statewick::cli
