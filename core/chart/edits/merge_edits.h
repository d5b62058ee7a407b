#pragma once

#include "core/base/result.h"
#include "core/chart/chart_index.h"

// Between several edges and one multi-from. Neither way changes what the machine does.
namespace statewick::inline charts {

/// Transitions of a chart, and the one that takes their place.
struct TransitionMerge {
    /// In the chart's list, and in order.
    std::vector<int> positions;
    Transition merged;
};

/// What merged transitions must have in common.
Transition sharedPartOf(const ChartIndex& index, Transition transition);
/// Whether the machine could run differently if `internal` were the other way.
bool internalMatters(const ChartIndex& index, const Transition& transition);

/// The multi-from for transitions that can be merged. It has the id of the first, and the notes of all.
TransitionMerge mergeOf(const ChartIndex& index, std::vector<int> positions);
/// Precedence must allow the merges. Each merged transition is drawn afresh.
Chart withMerges(const ChartIndex& index, const std::vector<TransitionMerge>& merges);

/// The transitions with the label, target and options of this one, itself included. None for a wildcard.
std::vector<Id> transitionsLike(const ChartIndex& index, const Id& id);

/// Makes one transition of several, under the id of the first in `ids`. Refused if they differ, if each has a
/// cooldown or a `once` of its own, or if no order of the list gives every source the priority that it has.
Result<Chart> mergeTransitions(const ChartIndex& index, const std::vector<Id>& ids);

/// Puts one transition for each source in the place of a multi-from. The first keeps its id. Refused if the
/// sources share a cooldown or a `once`.
Result<Chart> splitTransition(const ChartIndex& index, const Id& id);

} // namespace statewick::inline charts
