#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "core/balance/balance_file.h"
#include "core/base/text.h"
#include "core/files/read_file.h"
#include "core/project/file_health.h"
#include "core/project/project_file.h"
#include "core/project/selection.h"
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
    if (isWorldFile(path) || isBalanceFile(path)) {
        const Result<std::vector<Problem>> problems = problemsOfWorldOrBalance(path);
        return problems ? Result<Findings>(Findings{*problems}) : problems.error();
    }
    const Result<AnyMachineFile> loaded = loadAnyMachineFile(path);
    return loaded ? Result<Findings>(Findings{loaded->file.problems, loaded->losses}) : loaded.error();
}

} // namespace

ExitStatus checkCommand(const CheckOptions& options) {
    ExitStatus status = ExitStatus::Fine;
    const Severity mildestFailure = options.strict ? Severity::Warning : Severity::Error;
    const Result<std::vector<Selected>> files = selectWholes(options.files, true);
    if (!files) {
        return failAsUnusable(files.error(), options.json);
    }
    Json::Array listed;
    // A module's problem comes with each of its users.
    std::map<std::string, std::string> firstTeller;
    for (const auto& [path, isNamed] : *files) {
        if (const std::string project = isNamed ? "" : findProjectFile(path);
            !project.empty() && firstTeller.emplace(project, path).second) {
            const Result<ProjectSettings> settings = readProjectFile(project);
            status = settings ? status : reportUnusable(settings.error(), listed);
        }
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
            if (firstTeller.try_emplace(asError(problem).in(canonicalPath(problem.file)).toString(), path)
                    .first->second != path) {
                continue;
            }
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
