#pragma once

#include "core/base/work_progress.h"
#include "core/drawing/drawing.h"
#include "core/drawing/routing/route_memo.h"

namespace statewick::inline drawings {

/// Routes the transitions of an arranged drawing, and puts each label that is not pinned on its route. The
/// search has a budget: in a tangle of thousands, the longest edges take the direct way instead.
void routeEdges(const StateTree& tree, Drawing& drawing, RouteMemo& memo, WorkProgress& progress);

/// Routes only `transitions`, with a budget that fits in a frame. Returns the others that had to make way.
std::vector<int> routeQuickly(const StateTree& tree, Drawing& drawing, const std::vector<int>& transitions);

} // namespace statewick::inline drawings
