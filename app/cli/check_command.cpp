#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "core/base/text.h"
#include "core/world/world_check.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::cli {
namespace {

std::string summarise(const std::vector<Problem>& problems, std::size_t losses) {
    std::vector<std::string> counts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Hint}) {
        if (const auto count = std::ranges::count(problems, severity, &Problem::severity)) {
            counts.push_back(counted(static_cast<std::size_t>(count), wordFor(severity)));
        }
    }
    if (losses > 0) {
        counts.push_back(counted(losses, "thing") + " lost in importing");
    }
    return counts.empty() ? "no problems" : join(counts, ", ");
}

struct Findings {
    std::vector<Problem> problems;
    std::vector<ImportLoss> losses = {};
};

Result<Findings> findingsOfFile(const std::string& path) {
    if (isWorldFile(path)) {
        const Result<CheckedWorld> world = loadWorld(path);
        return world ? Result<Findings>(Findings{world->problems}) : world.error();
    }
    const Result<AnyMachineFile> loaded = loadAnyMachineFile(path);
    return loaded ? Result<Findings>(Findings{loaded->file.problems, loaded->losses}) : loaded.error();
}

} // namespace

ExitStatus checkCommand(const CheckOptions& options) {
    ExitStatus status = ExitStatus::Fine;
    const Severity mildestFailure = options.strict ? Severity::Warning : Severity::Error;
    Json::Array listed;
    for (const std::string& path : options.files) {
        const Result<Findings> found = findingsOfFile(path);
        if (!found) {
            status = reportUnusable(found.error(), listed);
            continue;
        }
        if (options.json) {
            std::ranges::move(lossesToJson(found->losses, path), std::back_inserter(listed));
        } else {
            printLosses(found->losses, path);
        }
        if (options.strict && !found->losses.empty()) {
            status = std::max(status, ExitStatus::Findings);
        }
        for (const Problem& problem : found->problems) {
            if (options.json) {
                listed.push_back(toJson(problem));
            } else {
                printProblem(problem);
            }
            if (problem.severity() <= mildestFailure) {
                status = std::max(status, ExitStatus::Findings);
            }
        }
        if (!options.json) {
            print(fmt::format("{}: {}\n", path, summarise(found->problems, found->losses.size())));
        }
    }
    if (options.json) {
        printJsonLine(Json::Object{{"problems", std::move(listed)}});
    }
    return status;
}

} // namespace statewick::cli
