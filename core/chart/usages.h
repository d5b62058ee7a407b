#pragma once

#include "core/chart/chart_index.h"
#include "core/chart/place.h"

namespace statewick::inline charts {

/// Where the chart names a state or a declaration: in references, in `on`, in code and in rules. An event is
/// also used by a transition that listens to the start of its name.
std::vector<Place> findUsages(const ChartIndex& index, const Element& element);

} // namespace statewick::inline charts
