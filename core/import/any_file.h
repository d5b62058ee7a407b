#pragma once

#include "core/check/machine_file.h"
#include "core/import/importer.h"

namespace statewick::inline imports {

/// A chart that was read from its own file, or imported from another tool's and tidied.
struct AnyChartFile {
    /// What was imported has no path, so that nothing is ever saved over its source.
    ChartFile file;
    bool isImported = false;
    std::vector<ImportLoss> losses = {};
    /// Empty unless the file has several.
    std::vector<MachineInFile> machines = {};
};

/// `machine` is as in an ImportChoice.
Result<AnyChartFile> readAnyChart(std::string text, const std::string& path = {},
                                  const std::string& machine = {});
Result<AnyChartFile> readAnyChartFile(const std::string& path, const std::string& machine = {});

struct AnyMachineFile {
    MachineFile file;
    std::vector<ImportLoss> losses = {};
};

/// As loadMachineFile(), but another tool's file is imported in memory.
Result<AnyMachineFile> loadAnyMachineFile(const std::string& path);

/// The checked machine, with each problem at its line of the file at `path`.
MachineFile machineFileOf(const ImportedChart& imported, const std::string& path);

} // namespace statewick::inline imports
