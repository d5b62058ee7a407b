#include "app/cli/runnable.h"

#include "app/cli/console.h"

namespace statewick::cli {
namespace {

NotRunnable refusalFor(const Error& unreadable) {
    return {ExitStatus::Unusable, {unreadable}, {toJson(unreadable)}};
}

NotRunnable refusalFor(const std::vector<Problem>& problems) {
    NotRunnable refusal{ExitStatus::Findings, {}, {}};
    for (const Problem& problem : problems) {
        refusal.problems.push_back(toJson(problem));
        if (problem.severity() == Severity::Error) {
            refusal.errors.push_back(asError(problem));
        }
    }
    return refusal;
}

} // namespace

ExitStatus NotRunnable::report() const {
    for (const Error& error : errors) {
        printError(error);
    }
    return status;
}

Result<MachineFile, NotRunnable> loadRunnable(const std::string& path) {
    Result<MachineFile> file = loadMachineFile(path);
    if (!file) {
        return refusalFor(file.error());
    }
    if (file->definition) {
        return std::move(*file);
    }
    NotRunnable refusal = refusalFor(file->problems);
    if (refusal.errors.empty()) {
        refusal.errors.push_back(
            {"this is a module: it has no states, so it cannot run; name a chart that uses it", {}, path});
    }
    return refusal;
}

Result<std::shared_ptr<const WorldPlan>, NotRunnable> loadRunnableWorld(const std::string& path) {
    const Result<CheckedWorld> world = loadWorld(path);
    if (!world) {
        return refusalFor(world.error());
    }
    if (!world->plan) {
        return refusalFor(world->problems);
    }
    return world->plan;
}

} // namespace statewick::cli
