#pragma once

#include "core/chart/chart.h"

namespace statewick {

/// The chart as it must be written at `newFile`, so that `uses` and `chart` still lead to the same files.
Chart relocated(const Chart& chart, const std::string& oldFile, const std::string& newFile);

} // namespace statewick
