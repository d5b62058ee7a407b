#pragma once

#include "core/base/result.h"
#include "core/chart/chart_index.h"

// Between several edges and one multi-from. Neither way changes what the machine does.
namespace statewick::inline charts {

/// The transitions with the label, target and options of this one, itself included. None for a wildcard.
std::vector<Id> transitionsLike(const ChartIndex& index, const Id& id);

/// Makes one transition of several, under the id of the first in `ids`. Refused if they differ, or if no
/// place in the list gives every source the priority that it has.
Result<Chart> mergeTransitions(const ChartIndex& index, const std::vector<Id>& ids);

/// Puts one transition for each source in the place of a multi-from. The first keeps its id.
Chart splitTransition(const ChartIndex& index, const Id& id);

} // namespace statewick::inline charts
