#pragma once

#include "editor/gestures/workbench.h"

// Moving the selection with the keyboard. Each starts from what was selected last, and brings what it
// selects into view.
namespace statewick {

/// The nearest state, label or note in a direction such as {1, 0}. With nothing selected, the one nearest to
/// the middle of the view.
void selectNeighbour(Workbench& bench, Point direction, bool extends);

void selectParent(Workbench& bench);
/// Selects a parent's initial state, or else the first transition that is listed inside the state's card.
void selectInside(Workbench& bench);

/// Picks anything on the canvas by name, and adds it to the selection or takes it out.
void pickIntoSelection(Workbench& bench);

} // namespace statewick
