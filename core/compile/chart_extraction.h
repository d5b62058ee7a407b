#pragma once

#include "core/chart/chart_reader.h"

namespace statewick::inline analysis {

/// A chart in two files, which together are the same machine as before.
struct ExtractedChart {
    /// The original chart, in which the extracted state now includes `inner`.
    Chart outer;
    Chart inner;
    /// How many transitions of the states that moved are still in `outer`: those that lead out, and those
    /// that have to come after one.
    int transitionsLeft = 0;
    /// Whether `inner` has no errors when it is not included.
    bool standsAlone = true;
};

/// Why a state cannot be extracted to any file, if it cannot.
std::optional<Error> refuseExtraction(const ChartFile& file, const Id& state);

/// Moves what is inside a state, and the declarations that this uses, to a chart that the caller writes to
/// `path`. Refuses whatever would change the machine.
Result<ExtractedChart> extractChart(const ChartFile& file, const Id& state, const std::string& path);

} // namespace statewick::inline analysis
