#pragma once

#include "core/chart/chart_index.h"

namespace statewick {

/// The places in the list of the nearest transitions before and after one, among those that leave one of
/// its states for the same reason. Between them it can go anywhere and mean the same.
struct Competitors {
    std::optional<int> earlier;
    std::optional<int> later;
};

/// Whether it may matter which of two transitions of one state comes first in the list.
bool orderMayDecide(const Transition& first, const Transition& second);

/// The places of all that compete with it, and its own, in order.
std::vector<int> competingPositions(const ChartIndex& index, const Id& transition);

Competitors competitorsOf(const ChartIndex& index, const Id& transition);

} // namespace statewick
