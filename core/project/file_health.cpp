#include "core/project/file_health.h"

#include "core/balance/balance_check.h"
#include "core/base/phrase.h"
#include "core/check/check.h"
#include "core/check/machine_file.h"
#include "core/compare/conflict_markers.h"
#include "core/files/read_file.h"
#include "core/project/renaming/chart_renaming.h"
#include "core/world/debug/world_tests.h"
#include "core/world/world_check.h"

#include <set>

namespace statewick::inline projects {
namespace {

Project::Files judgesOf(const Project& project, const ProjectFile& file) {
    return project.isPart(file) ? project.wholesOf(file) : Project::Files{&file};
}

void countTrouble(FileHealth& health, Severity severity, const std::string& message) {
    if (severity != Severity::Hint) {
        health.trouble = health.errors == 0 && (health.warnings == 0 || severity == Severity::Error)
                             ? message
                             : health.trouble;
        ++(severity == Severity::Error ? health.errors : health.warnings);
    }
}

void playScenario(const ProjectFile& file, FileHealth& health, const CancelCheck& isCancelled) {
    if (file.links.empty()) {
        return;
    }
    const std::string& subject = file.links.front().target;
    const std::vector<ScenarioText> scenarios{{file.path, file.text}};
    std::optional<TestReport> report;
    if (isWorldFile(subject)) {
        if (const Result<CheckedWorld> world = loadWorld(subject); world && world->plan) {
            report = runWorldTests(world->plan, scenarios, isCancelled);
        }
    } else if (Result<MachineFile> machine = loadMachineFile(subject); machine && machine->definition) {
        report = runChartTests(std::make_shared<const Program>(std::move(*machine->definition)), scenarios,
                               isCancelled);
    } else if (std::error_code ignored; !std::filesystem::exists(toPath(subject), ignored)) {
        countTrouble(health, Severity::Error, phrase("its chart is not there; mend its 'chart' line"));
    }
    if (report && !report->scenarios.empty()) {
        const std::vector<Error>& failures = report->scenarios.front().failures;
        health.passes = failures.empty();
        health.trouble = failures.empty() ? ""
                                          : phrase("line {}: {}", failures.front().position.line,
                                                   failures.front().message);
    }
}

} // namespace

Result<std::vector<Problem>> problemsOfWorldOrBalance(const std::string& path) {
    using Problems = Result<std::vector<Problem>>;
    if (isWorldFile(path)) {
        const Result<CheckedWorld> world = loadWorld(path);
        return world ? Problems(world->problems) : world.error();
    }
    const Result<BalanceFile> balance = readBalanceFile(path);
    return balance ? Problems(checkBalance(*balance).problems) : balance.error();
}

FileHealth checkAndTest(const Project& project, const ProjectFile& file, const CancelCheck& isCancelled) {
    FileHealth health;
    if (file.unreadable) {
        health.hasConflicts = splitAtConflictMarkers(file.text).has_value();
        countTrouble(health, Severity::Error,
                     phrase("line {}: {}", file.unreadable->position.line, file.unreadable->message));
    } else if (file.kind == FileKind::Scenario) {
        playScenario(file, health, isCancelled);
    } else if (file.kind == FileKind::World || file.kind == FileKind::Balance) {
        const Result<std::vector<Problem>> problems = problemsOfWorldOrBalance(file.path);
        for (const Problem& problem : problems ? *problems : std::vector<Problem>()) {
            if (problem.file == file.path) {
                countTrouble(health, problem.severity(), problem.message);
            }
        }
        if (!problems) {
            countTrouble(health, Severity::Error, problems.error().message);
        }
    } else if (file.chart) {
        std::set<std::string> seen;
        for (const ProjectFile* judge : judgesOf(project, file)) {
            const Compilation checked = isCancelled() ? Compilation() : checkChart(*judge->chart);
            health.canBeVerified = judge == &file && checked.canRun();
            for (const Problem& problem : checked.problems) {
                // An error in a part stops its user too.
                const bool counts = problem.isInOwnFile
                                        ? judge == &file
                                        : (judge == &file && problem.severity() == Severity::Error) ||
                                              canonicalPath(problem.file) == file.key;
                if (const std::string message = problem.where + ": " + problem.message;
                    counts && seen.insert(message).second) {
                    countTrouble(health, problem.severity(), message);
                }
            }
        }
    }
    return health;
}

Proof verdictOf(const Project& project, const ProjectFile& chart, const SearchLimits& limits) {
    Compilation compiled = compileInProject(project, chart);
    return compiled.canRun()
               ? verifyChart(std::make_shared<const Program>(std::move(compiled.definition)), limits).verdict
               : Proof::Unproven;
}

std::size_t stampOfHealth(const Project& project, const ProjectFile& file) {
    constexpr std::size_t mixer = 1'000'003;
    std::size_t stamp = 0;
    for (const ProjectFile* judge : judgesOf(project, file)) {
        for (const ProjectFile* part : project.withParts(*judge)) {
            stamp = stamp * mixer + std::hash<std::string>()(part->bytes);
            for (const FileLink& link : part->links) {
                stamp = stamp * mixer +
                        (project.target(link)
                             ? 0
                             : std::hash<std::string>()(peekFile(link.target, bounds::fileBytes / 64)));
            }
        }
    }
    return stamp;
}

} // namespace statewick::inline projects
