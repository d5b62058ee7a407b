#pragma once

#include "core/drawing/drawing.h"

namespace statewick::test {

/// Whatever overlaps, sticks out of its parent, or does not end on a border; empty for a sound drawing.
std::vector<std::string> faultsOf(const ChartIndex& index, const Drawing& drawing);

/// Lines that run through a label, or through a state that holds neither of their ends.
std::vector<std::string> crossingsOf(const ChartIndex& index, const Drawing& drawing);

/// A chart with every kind of state and transition. With `isFlat`, nothing is nested.
Chart generatedChart(unsigned seed, int stateCount, int transitionCount, bool isFlat = false);

} // namespace statewick::test
