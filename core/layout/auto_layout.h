#pragma once

#include "core/chart/chart.h"

// Both change only `layout`, give the same result every time, and take any chart, right or wrong.
namespace statewick {

/// Places everything anew.
Chart withFreshLayout(const Chart& chart);

/// Gives a place to whatever has none. What has one keeps it.
Chart withMissingPlaced(const Chart& chart);

} // namespace statewick
