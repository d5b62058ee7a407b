#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "core/check/machine_file.h"
#include "core/runtime/text.h"
#include "core/world/world_check.h"

#include <fmt/core.h>

#include <algorithm>

namespace statewick::cli {
namespace {

std::string summarise(const std::vector<Problem>& problems) {
    std::vector<std::string> counts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Hint}) {
        if (const auto count = std::ranges::count(problems, severity, &Problem::severity)) {
            counts.push_back(counted(static_cast<std::size_t>(count), wordFor(severity)));
        }
    }
    return counts.empty() ? "no problems" : join(counts, ", ");
}

Result<std::vector<Problem>> problemsOfFile(const std::string& path) {
    const auto problemsOf = [](const auto& file) {
        return file ? Result<std::vector<Problem>>(file->problems) : file.error();
    };
    return isWorldFile(path) ? problemsOf(loadWorld(path)) : problemsOf(loadMachineFile(path));
}

} // namespace

ExitStatus checkCommand(const CheckOptions& options) {
    ExitStatus status = ExitStatus::Fine;
    const Severity mildestFailure = options.strict ? Severity::Warning : Severity::Error;
    Json listed = Json::Array();
    for (const std::string& path : options.files) {
        const Result<std::vector<Problem>> problems = problemsOfFile(path);
        if (!problems) {
            printError(problems.error());
            listed.append(toJson(problems.error()));
            status = ExitStatus::Unusable;
            continue;
        }
        for (const Problem& problem : *problems) {
            if (options.json) {
                listed.append(toJson(problem));
            } else {
                printProblem(problem);
            }
            if (problem.severity() <= mildestFailure) {
                status = std::max(status, ExitStatus::Findings);
            }
        }
        if (!options.json) {
            print(fmt::format("{}: {}\n", path, summarise(*problems)));
        }
    }
    if (options.json) {
        printJsonLine(Json::Object{{"problems", std::move(listed)}});
    }
    return status;
}

} // namespace statewick::cli
