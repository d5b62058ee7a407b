#pragma once

#include "core/chart/chart.h"
#include "core/runtime/definition/definition.h"

namespace statewick::inline balancing {

/// A chart with a partner for each game call, input and event of `tested`, and one state that takes the
/// events. It has no layout. For a world, what the world and its agents do themselves is left out.
Chart skeletonGameFor(std::span<const Definition* const> tested, bool isWorld, std::string name);

} // namespace statewick::inline balancing
