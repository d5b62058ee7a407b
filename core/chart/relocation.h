#pragma once

#include "core/chart/chart.h"

#include <functional>

namespace statewick::inline charts {

/// The name of a chart's file, without its folder and its ending.
std::string stemOfChart(const std::string& path);

/// The path of `target`, relative to the folder of `file`.
std::string pathSeenFrom(const std::string& file, const std::string& target);
/// Rewrites a path that is relative to `oldFile` so that it is relative to `newFile`.
std::string relocatedPath(const std::string& path, const std::string& oldFile, const std::string& newFile);

/// Whether it uses a module or includes a chart.
bool namesOtherFiles(const Chart& chart);

using PathMover = std::function<std::string(const std::string&)>;
/// Passes the path of each chart that is included in or below `state` through `moved`.
Shared<State> withIncludesMoved(Shared<State> state, const PathMover& moved);

/// The chart as it must be written at `newFile`, so that `uses` and `chart` still lead to the same files.
Chart relocated(const Chart& chart, const std::string& oldFile, const std::string& newFile);

} // namespace statewick::inline charts
