#pragma once

#include "editor/gestures/workbench.h"

// Collapsing a state, and opening one as a page. Neither changes the machine, so both work while it runs.
namespace statewick {

/// Whether any selected state holds others.
bool canFold(const Workbench& bench);
/// Collapses the selected parents, or expands them if all are collapsed.
void toggleSelectedFolds(Workbench& bench);
void toggleFold(Workbench& bench, const Id& state);

/// Whether it holds states, of its own or from another chart.
bool hasPage(const State& state);

bool canOpenSelectedPage(const Workbench& bench);
/// Opens the selected state as a page. In an included chart nothing can be selected, so it asks which.
void openSelectedPage(Workbench& bench);
/// Goes up one page, and selects the state whose page was open.
void openParentPage(Workbench& bench);

/// If the element is hidden on this page, opens a page that shows it.
void openPageOf(Workbench& bench, const Id& element);

} // namespace statewick
