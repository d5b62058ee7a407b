#pragma once

#include "core/chart/other_charts.h"
#include "core/chart/place.h"

// Where a chart uses an enum outside code.
namespace statewick::inline charts {

/// Visits each declaration and param that has the enum as its type, with the place of that type.
void visitFieldsOfType(Chart& chart, const std::string& enumName,
                       const std::function<void(const Place&, Declaration&)>& visit);

/// Visits each first value, default, constant and variant's value of that type. A list is visited item by
/// item.
void visitValuesOfType(Chart& chart, OtherCharts others, const std::string& enumName,
                       const std::function<void(const Place&, Json&)>& visit);

} // namespace statewick::inline charts
