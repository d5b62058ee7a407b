#pragma once

#include "editor/gestures/workbench.h"

// What the gestures that point an edge at a state share.
namespace statewick {

/// Where a line from the middle of a box to `toward` leaves it.
QPointF borderToward(const QRectF& box, QPointF toward);

/// `Card` for the state that an edge dropped here would meet, and else `Inside` for the level whose open
/// space this is. The open space of a container is canvas to an edge that comes from `level` in it, and the
/// container itself to one from outside.
Hit stateAimedAt(const Workbench& bench, QPointF point, StateIndex level);

} // namespace statewick
