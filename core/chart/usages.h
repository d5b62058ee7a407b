#pragma once

#include "core/chart/chart_index.h"
#include "core/chart/other_charts.h"
#include "core/chart/place.h"

namespace statewick::inline charts {

/// Where the chart names a state or a declaration: in references, in `on`, in code and in rules, as a type,
/// in a variant, and in translated text. An event is also used by a transition that listens to the start of
/// its name.
std::vector<Place> findUsages(const ChartIndex& index, const Element& element, OtherCharts others = {});

/// The same for one value of an enum.
std::vector<Place> findUsagesOfValue(const ChartIndex& index, const Element& enumeration, int value,
                                     OtherCharts others = {});

} // namespace statewick::inline charts
