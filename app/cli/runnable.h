#pragma once

#include "app/cli/commands.h"
#include "core/check/machine_file.h"
#include "core/world/world_check.h"

namespace statewick::cli {

/// Why a file gave no machine.
struct NotRunnable {
    ExitStatus status;
    std::vector<Error> errors;
    /// The same, as `check --json` lists them.
    Json::Array problems;

    /// Prints the errors, and returns the status.
    ExitStatus report() const;
};

/// A chart or an export that has a definition.
Result<MachineFile, NotRunnable> loadRunnable(const std::string& path);

Result<std::shared_ptr<const WorldPlan>, NotRunnable> loadRunnableWorld(const std::string& path);

} // namespace statewick::cli
