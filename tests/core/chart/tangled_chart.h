#pragma once

#include "core/chart/chart.h"

namespace statewick::test {

/// A RandomChart with more leaves, some choices, and many transitions that share a label and a target.
/// A few have an eventless loop, which is an error.
Chart tangledChart(unsigned seed);

} // namespace statewick::test
