#pragma once

#include "core/search/planner.h"

namespace statewick::inline verification {

/// As findPlan(), or with `isToEnter` as findPlanToEnter() for the state of the goal. Where the chart is too
/// large for those, it hunts for a way that may not be the cheapest, or proves that there is none.
Plan findAnyPlan(const Machine& machine, const Node& goal, bool isToEnter, const SearchLimits& limits);

} // namespace statewick::inline verification
