#pragma once

#include "core/base/work_progress.h"
#include "core/drawing/drawing.h"
#include "core/drawing/routing/route_memo.h"

namespace statewick::inline drawings {

/// Routes the lines of an arranged drawing. They go round states and labels and keep apart from each other.
/// The search has a budget: in a tangle of thousands, the longest edges take the direct way instead.
void routeEdges(const StateTree& tree, Drawing& drawing, RouteMemo& memo, WorkProgress& progress);

/// Routes those lines of `transitions` that have no points, with a budget that fits in a frame.
void routeQuickly(const StateTree& tree, Drawing& drawing, const std::vector<int>& transitions);

} // namespace statewick::inline drawings
