#pragma once

#include "core/base/work_progress.h"
#include "core/drawing/drawing.h"

namespace statewick::inline drawings {

/// Lays out the states in `ids` among themselves, and all that is inside them. Those of one parent end up
/// together, as near to where they were as there is room, so that the other states stay where they are.
Chart withFreshLayoutOf(const Chart& chart, const std::unordered_set<Id>& ids,
                        WorkProgress* progress = nullptr);

} // namespace statewick::inline drawings
