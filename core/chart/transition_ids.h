#pragma once

#include "core/chart/chart.h"

namespace statewick::inline charts {

/// For each transition, what to derive its id from if its file gives it none: its ends and its trigger, and
/// the rest of what it says only where another has the same. Moving it in the list changes nothing.
std::vector<std::string> idSeedsOf(const std::vector<Transition>& transitions);

/// What the id of a transition begins with, if it was derived from such a seed.
inline constexpr std::string_view derivedTransitionPrefix = "t_";

/// For each transition with a derived id, the one that format 1 derived from its position; "" for the others.
/// Saves of format 1 know timers by these.
std::vector<Id> format1IdsOf(const Chart& chart);

} // namespace statewick::inline charts
