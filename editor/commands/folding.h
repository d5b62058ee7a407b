#pragma once

#include "editor/gestures/workbench.h"

// Collapsing a state, hiding its code, and opening it as a page. None changes the machine, so all work while
// it runs.
namespace statewick {

/// Whether any selected state holds others.
bool canFold(const Workbench& bench);
/// Collapses the selected parents, or expands them if all are collapsed.
void toggleSelectedFolds(Workbench& bench);
void toggleFold(Workbench& bench, const Id& state);

/// Whether any selected card has code, shown or hidden.
bool canHideCode(const Workbench& bench);
/// Hides the code on the selected cards, or shows it if all hide theirs.
void toggleSelectedCode(Workbench& bench);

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
