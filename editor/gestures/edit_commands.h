#pragma once

#include "core/chart/edits/transition_edits.h"
#include "editor/gestures/workbench.h"

// What the mouse, keys and menus do alike.
namespace statewick {

void selectEverything(Workbench& bench);
/// These two do nothing while a machine runs.
void deleteSelected(Workbench& bench);
/// Opens the name, label or text of the one selected element for typing.
void editSelected(Workbench& bench);

/// Whether a transition can leave each of these states. If not, it tells the user why.
bool acceptSources(Workbench& bench, const std::vector<Id>& states);

void changeEnd(Workbench& bench, const TransitionEnd& end, const Id& state);
/// Makes states sources of a transition; or for a wildcard, toggles them as exceptions.
void joinTransition(Workbench& bench, const Id& transition, const std::vector<Id>& states);

} // namespace statewick
