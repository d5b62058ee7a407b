#include "app/cli/runnable.h"

#include "app/cli/console.h"

namespace statewick::cli {

ExitStatus NotRunnable::report() const {
    for (const Error& error : errors) {
        printError(error);
    }
    return status;
}

Result<MachineFile, NotRunnable> loadRunnable(const std::string& path) {
    Result<MachineFile> file = loadMachineFile(path);
    if (!file) {
        return NotRunnable{ExitStatus::Unusable, {file.error()}, {toJson(file.error())}};
    }
    if (file->definition) {
        return std::move(*file);
    }
    NotRunnable refusal{ExitStatus::Findings, {}, {}};
    for (const Problem& problem : file->problems) {
        refusal.problems.push_back(toJson(problem));
        if (problem.severity() == Severity::Error) {
            refusal.errors.push_back(asError(problem));
        }
    }
    if (refusal.errors.empty()) {
        refusal.errors.push_back(
            {"this is a module: it has no states, so it cannot run; name a chart that uses it", {}, path});
    }
    return refusal;
}

} // namespace statewick::cli
