#pragma once

#include "core/chart/chart_reader.h"
#include "core/expr/mentions.h"

#include <span>

namespace statewick::inline charts {

/// The charts that one uses or includes, directly or not. They say what a name means, and no edit changes
/// them.
using OtherCharts = std::span<const ChartFile>;

/// The chart's own if it has one of that name, and else the first among the others. Null if there is none.
const Declaration* findDeclared(const Chart& chart, OtherCharts others, DeclarationKind kind,
                                std::string_view name);

ElapsedTakes whatElapsedTakes(const Chart& chart, OtherCharts others = {});

} // namespace statewick::inline charts
