#pragma once

#include "core/compile/compilation.h"

namespace statewick::inline analysis {

/// Resolves a chart, reading the files that it uses and includes, and finds every error in it.
Compilation compileChart(ChartFile file);
/// The same, but takes each of `unwritten` in place of the file at its path, as if it had been saved.
Compilation compileChart(ChartFile file, std::vector<ChartFile> unwritten);

/// The chart with other values for some constants or variables, in itself and in each of its variants.
Compilation compileWithValues(ChartFile file, const Json::Object& values);

/// Only what code can name: the declarations, without their code, and the tree of states. Far quicker.
Definition compileNames(ChartFile file);

/// Whether compileNames() gives the same for both, as long as other files stay as they are.
bool haveSameNames(const Chart& first, const Chart& second);

} // namespace statewick::inline analysis
