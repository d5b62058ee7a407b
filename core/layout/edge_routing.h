#pragma once

#include "core/layout/drawing.h"
#include "core/layout/route_memo.h"

namespace statewick {

/// Adds the lines to an arranged drawing. They go round states and labels and keep apart from each other. The
/// search has a budget: in a tangle of thousands, the longest edges take the direct way instead.
void routeEdges(const StateTree& tree, Drawing& drawing, RouteMemo& memo, const Drag* drag);

} // namespace statewick
