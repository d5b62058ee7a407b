#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline charts {

/// The list positions of the nearest transitions before and after one that compete with it: they share a
/// source and a trigger. It can move anywhere between them without changing the machine.
struct Competitors {
    std::optional<int> earlier;
    std::optional<int> later;
};

/// Whether both may wait for one event, or both are eventless, or both have a delay.
bool shareATrigger(const Transition& first, const Transition& second);

/// Whether it may matter which of two transitions of one state comes first in the list.
bool orderMayDecide(const Transition& first, const Transition& second);

/// The list positions of a transition and of all that compete with it, in order.
std::vector<int> competingPositions(const ChartIndex& index, const Id& transition);

Competitors competitorsOf(const ChartIndex& index, const Id& transition);

} // namespace statewick::inline charts
