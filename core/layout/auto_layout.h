#pragma once

#include "core/base/work_progress.h"
#include "core/chart/chart.h"

// These change only `layout`, give the same result every time, and take any chart, right or wrong.
// After `progress` is cancelled they return soon, with a layout that is not worth keeping.
namespace statewick::inline drawings {

/// Places everything anew.
Chart withFreshLayout(const Chart& chart, WorkProgress* progress = nullptr);

/// Gives a place to whatever has none. What has one keeps it.
Chart withMissingPlaced(const Chart& chart, WorkProgress* progress = nullptr);

/// Leaves an element to auto layout. What is not geometry, such as its colour, stays.
void forgetPlace(Placements& layout, const Id& id);

} // namespace statewick::inline drawings
