#pragma once

#include "core/chart/chart_reader.h"

namespace statewick::inline charts {

/// The saved form: keys in a fixed order, one element to a line, full paths, and the layout last.
std::string writeChart(const Chart& chart);

// The keys of one element, as the newest format has them.
/// Without its children.
Json keysOf(const State& state);
Json keysOf(const Transition& transition);
Json keysOf(const Rule& rule);
/// Those of the chart that are neither a list of elements nor the layout.
Json keysOf(const Chart& chart);

} // namespace statewick::inline charts
