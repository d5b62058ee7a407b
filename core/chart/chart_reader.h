#pragma once

#include "core/chart/source_map.h"
#include "core/files/replacing.h"

namespace statewick {

struct ChartFile {
    Chart chart;
    /// Empty for a chart that has no file yet.
    std::string path = {};
    /// Absent for a chart that was not read from text, or has been edited since.
    std::shared_ptr<const SourceMap> source = {};

    /// What its file held when it was read.
    KnownVersion knownVersion() const;
};

/// Fails only where the text is not a chart at all. Mistakes in the machine are the integrity check's to
/// find.
Result<ChartFile> readChart(std::string text, const std::string& path = {});
Result<ChartFile> readChart(std::string text, ParsedJson json, const std::string& path);
Result<ChartFile> readChartFile(const std::string& path);

} // namespace statewick
