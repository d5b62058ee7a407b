#pragma once

#include "core/chart/other_charts.h"
#include "core/chart/place.h"

// `{name}` names a variable or a constant only in text that reaches a `translate` param: from a literal, or
// through a constant, a variant's value or a `with`. These work on a chart with errors too.
namespace statewick::inline charts {

struct Placeholder {
    std::string name;
    Place place;
};

std::vector<Placeholder> findPlaceholders(const Chart& chart, OtherCharts others);

Chart withPlaceholdersRenamed(const Chart& chart, OtherCharts others, const std::string& from,
                              const std::string& to);

/// Whether the constant's text reaches a `translate` param.
bool isTranslatedConstant(const Chart& chart, OtherCharts others, const std::string& name);

} // namespace statewick::inline charts
