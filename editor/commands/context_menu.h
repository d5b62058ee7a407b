#pragma once

#include "editor/gestures/workbench.h"

namespace statewick {

/// Opens the menu for `hit` at a point of the scene, and returns at once.
void showContextMenu(Workbench& bench, const Hit& hit, QPointF point);

} // namespace statewick
