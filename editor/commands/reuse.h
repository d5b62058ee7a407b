#pragma once

#include "editor/gestures/workbench.h"

namespace statewick {

bool mayIncludeAChart(const State& state);

// Each of these asks for a file, and then makes one undo step or says why not.
void askAndUseModule(QWidget& parent, ChartDocument& document);
void askAndInclude(QWidget& parent, ChartDocument& document, const Id& state);

/// Writes what is inside a state to a new chart, which the state then includes.
void askAndExtract(Workbench& bench, const Id& state);

} // namespace statewick
