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

ExitStatus NotRunnable::reportWithJson(bool printsJson) const {
    if (printsJson) {
        printJsonLine(Json::Object{{"problems", problems}});
    }
    return report();
}

void printLosses(const std::vector<ImportLoss>& losses, const std::string& path) {
    for (const ImportLoss& loss : losses) {
        printMessage(Severity::Warning, {loss.message + " [import-loss]", loss.position, path});
    }
}

Json::Array lossesToJson(const std::vector<ImportLoss>& losses, const std::string& path) {
    Json::Array problems;
    for (const ImportLoss& loss : losses) {
        problems.push_back(
            problemJson("import-loss", Severity::Warning, path, {loss.message, loss.position, path}));
    }
    return problems;
}

Result<MachineFile, NotRunnable> loadRunnable(const std::string& path) {
    Result<AnyMachineFile> loaded = loadAnyMachineFile(path);
    if (!loaded) {
        return refusalFor(loaded.error());
    }
    printLosses(loaded->losses, path);
    return asRunnable(std::move(loaded->file), path);
}

Result<MachineFile, NotRunnable> asRunnable(MachineFile file, const std::string& path) {
    if (file.definition) {
        return file;
    }
    NotRunnable refusal = refusalFor(file.problems);
    refusal.isModule = refusal.errors.empty();
    if (refusal.isModule) {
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
