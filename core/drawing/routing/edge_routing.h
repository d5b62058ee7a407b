#pragma once

#include "core/base/work_progress.h"
#include "core/drawing/drawing.h"

// These route `transitions` among those that have routes already, and put each loose label on its route.
namespace statewick::inline drawings {

/// The search has a budget: in a tangle of thousands, the longest edges take the direct way instead.
void routeEdges(const StateTree& tree, Drawing& drawing, const std::vector<int>& transitions,
                WorkProgress& progress);

/// With a budget that fits in a frame. Returns the other transitions that had to make way.
std::vector<int> routeQuickly(const StateTree& tree, Drawing& drawing, const std::vector<int>& transitions);

} // namespace statewick::inline drawings
