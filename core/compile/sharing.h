#pragma once

#include "core/compile/compilation.h"

// A chart's ties to other files. Each `path` is one that the program can open, and is stored as seen from the
// chart's folder.
namespace statewick::inline analysis {

/// Every file that the chart uses or includes, directly or not, whether or not it could be read. Sorted.
std::vector<std::string> otherFilesOf(const Compilation& compilation);

/// What each of those that could be read holds.
std::vector<ChartFile> otherChartsOf(const Compilation& compilation);

/// A chart that holds only what this one can name of the declarations in the files that it uses or includes.
Chart declarationsLentTo(const ChartFile& file);

/// Adds to `uses`. Refuses a file that cannot be read, the chart itself, and a file that is listed already.
Result<Chart> withModuleUsed(const ChartFile& file, const std::string& path);

/// Has a state include a chart. Refuses an unreadable file, a module, and a circle of includes.
Result<Chart> withChartIncluded(const ChartFile& file, const Id& state, const std::string& path);

} // namespace statewick::inline analysis
