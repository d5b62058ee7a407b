#pragma once

#include "core/compile/compilation.h"

// A chart's ties to other files. Each `path` is one that the program can open, and is stored as seen from the
// chart's folder.
namespace statewick {

/// Every file that the chart uses or includes, directly or not, whether or not it could be read. Sorted.
std::vector<std::string> otherFilesOf(const Compilation& compilation);

/// A chart that holds only what those files declare.
Chart declarationsLentTo(const ChartFile& file);

/// Refuses what cannot be read, the chart itself, and a file that it lists already.
Result<Chart> withModuleUsed(const ChartFile& file, const std::string& path);

/// Refuses what cannot be read, a module, and a chart that would come to include itself.
Result<Chart> withChartIncluded(const ChartFile& file, const Id& state, const std::string& path);

} // namespace statewick
