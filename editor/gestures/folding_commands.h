#pragma once

#include "editor/gestures/workbench.h"

// Collapsing a state, and opening one as a page. Neither changes the machine, so both work while it runs.
namespace statewick {

/// Whether any selected state holds others.
bool canFold(const Workbench& bench);
/// Collapses them, or expands them if all are collapsed.
void toggleSelectedFolds(Workbench& bench);
void toggleFold(Workbench& bench, const Id& state);

bool canOpenSelectedPage(const Workbench& bench);
void openSelectedPage(Workbench& bench);
/// Selects the state whose page it leaves.
void openParentPage(Workbench& bench);

/// Opens the page on which an element is in sight, unless it is so on this one.
void openPageOf(Workbench& bench, const Id& element);

} // namespace statewick
