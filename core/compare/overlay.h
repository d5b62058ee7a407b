#pragma once

#include "core/chart/chart.h"

namespace statewick::inline comparing {

/// The newer version, with the states, transitions and notes that only the older has. It is for drawing
/// alone.
Chart overlayOf(const Chart& before, const Chart& after);

} // namespace statewick::inline comparing
