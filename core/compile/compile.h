#pragma once

#include "core/compile/compilation.h"

namespace statewick {

/// Resolves a chart, reading the files that it uses and includes, and finds every error in it.
Compilation compileChart(ChartFile file);

} // namespace statewick
