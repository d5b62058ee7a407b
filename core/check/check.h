#pragma once

#include "core/compile/compilation.h"

namespace statewick::inline analysis {

/// The integrity check: the compiler's errors, then warnings, then hints.
Compilation checkChart(ChartFile file);

} // namespace statewick::inline analysis
