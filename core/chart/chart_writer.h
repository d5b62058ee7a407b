#pragma once

#include "core/chart/chart_reader.h"

namespace statewick {

/// The saved form: keys in a fixed order, one element to a line, full paths, and the layout last.
std::string writeChart(const Chart& chart);

/// Writes atomically, and refuses what would be too large to open again. Returns the failure, if any.
[[nodiscard]] std::optional<Error> writeChartFile(const Chart& chart, const std::string& path);

/// The saved form has no comments, so a file that has some is copied before it is first overwritten.
/// Returns the path of the copy.
Result<std::string> keepCommentedOriginal(const std::string& path);

} // namespace statewick
