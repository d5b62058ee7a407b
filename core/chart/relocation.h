#pragma once

#include "core/chart/chart.h"

#include <functional>

namespace statewick {

/// The name of a chart's file, without its folder and its ending.
std::string stemOfChart(const std::string& path);

/// What `file` has to write to name `target`.
std::string pathSeenFrom(const std::string& file, const std::string& target);
/// A path that `oldFile` has, as `newFile` has to write it.
std::string relocatedPath(const std::string& path, const std::string& oldFile, const std::string& newFile);

/// Whether it uses a module or includes a chart.
bool namesOtherFiles(const Chart& chart);

using PathMover = std::function<std::string(const std::string&)>;
/// Gives each state that includes a chart the path that `moved` makes of its own.
Shared<State> withIncludesMoved(Shared<State> state, const PathMover& moved);

/// The chart as it must be written at `newFile`, so that `uses` and `chart` still lead to the same files.
Chart relocated(const Chart& chart, const std::string& oldFile, const std::string& newFile);

} // namespace statewick
