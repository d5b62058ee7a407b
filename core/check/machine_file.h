#pragma once

#include "core/chart/chart_reader.h"
#include "core/compile/problem.h"
#include "core/runtime/definition/definition.h"

namespace statewick::inline analysis {

/// What a command gets from a file that describes a machine, whether a chart or an export.
struct MachineFile {
    /// Absent if there are errors, or no states to run.
    std::optional<Definition> definition;
    std::vector<Problem> problems;
    /// The file itself, and those that it uses or includes.
    std::vector<std::string> sources;
    std::optional<ExportTarget> exportTarget = {};
};

/// Reads a chart or an engine export, and tells which it is by its content. Fails if it is neither.
Result<MachineFile> loadMachineFile(const std::string& path);
// The two steps of loadMachineFile(), for a caller that looks at the text in between.
Result<std::string> readMachineText(const std::string& path);
Result<MachineFile> machineFileOfText(std::string text, const std::string& path);
/// Checks a chart that is read already.
MachineFile machineFileOf(ChartFile chart);

} // namespace statewick::inline analysis
