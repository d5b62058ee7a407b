#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline comparing {

/// Places the elements of a merged chart, whose layout has only the texts of its notes. Nothing here can
/// conflict: where both sides have moved a box, ours wins.
Chart withMergedLayout(const Chart& merged, const ChartIndex& base, const ChartIndex& ours,
                       const ChartIndex& theirs);

} // namespace statewick::inline comparing
