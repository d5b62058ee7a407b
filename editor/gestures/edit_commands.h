#pragma once

#include "editor/gestures/workbench.h"

class QKeyEvent;

// What keys and menus do to the selection. Those that edit do nothing while a machine runs.
namespace statewick {

void selectEverything(Workbench& bench);
void deleteSelected(Workbench& bench);
/// Opens the name or label of the one selected element for typing.
void editSelected(Workbench& bench);

/// False if the key means nothing here.
bool runKeyCommand(Workbench& bench, const QKeyEvent& event);

} // namespace statewick
