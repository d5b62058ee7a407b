#pragma once

#include "core/base/result.h"
#include "core/chart/chart_index.h"

// Both keep what the chart starts in. Placements are the caller's to change.
namespace statewick::inline charts {

/// Puts siblings, given in document order, into `group`, which brings its id and name and takes the place of
/// the first. A group of regions is parallel.
Result<Chart> groupStates(const ChartIndex& index, const std::vector<StateIndex>& members, State group);

/// Puts a state's children in its place. What entered it enters its initial state, and what left it leaves
/// each of its children. Refused if it has code, a timer or the like that its children cannot take over.
Result<Chart> ungroupState(const ChartIndex& index, const Id& id);

} // namespace statewick::inline charts
