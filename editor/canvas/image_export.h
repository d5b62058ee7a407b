#pragma once

#include "core/chart/chart.h"
#include "core/runtime/result.h"

#include <QString>

namespace statewick {

/// Writes a picture of the chart as PNG, SVG or PDF, by the end of `path`. Returns the failure, if any.
[[nodiscard]] std::optional<Error> exportImage(const Chart& chart, const QString& path);

} // namespace statewick
