#pragma once

#include "editor/gestures/workbench.h"

// Collapsing a state, and opening one as a page. Neither changes the machine, so both work while it runs.
namespace statewick {

/// Whether any selected state holds others.
bool canFold(const Workbench& bench);
/// Collapses them, or expands them if all are collapsed.
void toggleSelectedFolds(Workbench& bench);
void toggleFold(Workbench& bench, const Id& state);

/// Whether it holds states, of its own or from another chart.
bool hasPage(const State& state);

bool canOpenSelectedPage(const Workbench& bench);
/// The states of an included chart cannot be selected, so there it asks which.
void openSelectedPage(Workbench& bench);
/// Selects the state whose page it leaves.
void openParentPage(Workbench& bench);

/// Opens the page on which an element is in sight, unless it is so on this one.
void openPageOf(Workbench& bench, const Id& element);

} // namespace statewick
