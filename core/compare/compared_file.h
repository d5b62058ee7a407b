#pragma once

#include "core/chart/chart_reader.h"
#include "core/check/machine_file.h"

namespace statewick::inline comparing {

/// One side of a comparison: a chart or an export.
struct ComparedFile {
    /// Absent for an export.
    std::optional<ChartFile> chart;
    /// Absent for a chart.
    std::optional<Definition> exported = {};

    /// Checks it, if it is a chart.
    MachineFile machine() const;
};

/// `path` says where its modules are looked for.
Result<ComparedFile> comparedFileOf(std::string text, const std::string& path);

/// Two charts as they are. If one side is an export, it is what both export, so that like is set against
/// like.
Result<std::array<Chart, 2>> chartsToCompare(const ComparedFile& before, const ComparedFile& after);

} // namespace statewick::inline comparing
