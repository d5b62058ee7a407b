#pragma once

#include "core/chart/chart.h"
#include "core/runtime/definition/definition.h"

namespace statewick::inline comparing {

/// What an export holds, as a chart to compare. It has no layout and no notes, and its included charts are
/// written out, so it may not be fit to run.
Chart chartOfExport(const Definition& definition);

} // namespace statewick::inline comparing
