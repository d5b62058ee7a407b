#pragma once

#include "core/chart/chart_index.h"
#include "core/chart/other_charts.h"
#include "core/chart/place.h"

// Edits that take an element of any kind.
namespace statewick::inline charts {

Chart withoutElement(const ChartIndex& index, const Element& element, OtherCharts others = {});

} // namespace statewick::inline charts
