#pragma once

#include "core/chart/chart_reader.h"

namespace statewick::inline charts {

/// The saved form: keys in a fixed order, one element to a line, full paths, and the layout last.
std::string writeChart(const Chart& chart);

} // namespace statewick::inline charts
