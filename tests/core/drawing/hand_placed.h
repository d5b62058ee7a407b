#pragma once

#include "core/chart/chart.h"

namespace statewick::test {

/// A flat chart as a designer might draw it: each state roughly beside one that leads to it, most edges
/// between neighbours, some ways back, and labels of all lengths. Only the states are placed.
Chart handPlacedChart(unsigned seed, int stateCount, bool hasMultiFroms = false);

} // namespace statewick::test
