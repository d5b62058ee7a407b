#pragma once

#include "core/chart/source_map.h"
#include "core/files/replacing.h"

namespace statewick::inline charts {

/// A chart, with the file that it came from.
struct ChartFile {
    Chart chart;
    /// Empty for a chart that has no file yet.
    std::string path = {};
    /// Absent for a chart that was not read from text, or has been edited since.
    std::shared_ptr<const SourceMap> source = {};

    /// What its file held when it was read.
    KnownVersion knownVersion() const;
};

/// Fails only if the text is no chart at all. Mistakes in the machine are left for checkChart() to find.
Result<ChartFile> readChart(std::string text, const std::string& path = {});
Result<ChartFile> readChart(std::string text, ParsedJson json, const std::string& path);
Result<ChartFile> readChartFile(const std::string& path);

} // namespace statewick::inline charts
