#pragma once

#include "editor/gestures/workbench.h"
#include "editor/widgets/quick_pick.h"

// Choosing by name, where the mouse would point.
namespace statewick {

/// Shows the list at the top of the canvas. A pick does nothing if the chart has changed since.
void pickOnCanvas(Workbench& bench, const QString& prompt, std::vector<QuickPick::Entry> entries);

/// An entry for each state that `isOffered`, in document order.
std::vector<QuickPick::Entry> stateEntries(const Workbench& bench,
                                           const std::function<bool(StateIndex)>& isOffered,
                                           const std::function<void(const Id&)>& pick);

} // namespace statewick
