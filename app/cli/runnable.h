#pragma once

#include "app/cli/commands.h"
#include "core/import/any_file.h"
#include "core/world/world_check.h"

namespace statewick::cli {

/// Why a file gave no machine.
struct NotRunnable {
    ExitStatus status;
    std::vector<Error> errors;
    /// The same, as `check --json` lists them.
    Json::Array problems;
    /// Whether all that is wrong is that it has no states.
    bool isModule = false;

    /// Prints the errors, and returns the status.
    ExitStatus report() const;
    /// The same, and prints `{"problems": […]}` if asked to.
    ExitStatus reportWithJson(bool printsJson) const;
};

/// Prints each loss as a warning.
void printLosses(const std::vector<ImportLoss>& losses, const std::string& path);
/// Describes each loss as a problem with the code "import-loss".
Json::Array lossesToJson(const std::vector<ImportLoss>& losses, const std::string& path);

/// Loads a chart, an export or another tool's file, which must be able to run. Prints what importing loses.
Result<MachineFile, NotRunnable> loadRunnable(const std::string& path);

/// The same for a file that is loaded already.
Result<MachineFile, NotRunnable> asRunnable(MachineFile file, const std::string& path);
Result<std::shared_ptr<const WorldPlan>, NotRunnable> loadRunnableWorld(const std::string& path);

} // namespace statewick::cli
