#pragma once

#include "core/drawing/drawing.h"

namespace statewick::test {

/// Whatever overlaps, sticks out of its parent, or does not end on a border; empty for a sound drawing.
std::vector<std::string> faultsOf(const ChartIndex& index, const Drawing& drawing);

/// Lines that run through a label, or through a state that holds neither of their ends.
std::vector<std::string> crossingsOf(const ChartIndex& index, const Drawing& drawing);

/// Lines of two transitions that run along each other, or too close to tell apart.
std::vector<std::string> sharedStretchesOf(const Drawing& drawing);

/// Of all the lines. What one transition's lines share counts once.
struct LineTotals {
    int crossings = 0;
    int bends = 0;
    int length = 0;
};

LineTotals totalsOf(const Drawing& drawing);

/// A chart with every kind of state and transition. With `isFlat`, nothing is nested.
Chart generatedChart(unsigned seed, int stateCount, int transitionCount, bool isFlat = false);

} // namespace statewick::test
