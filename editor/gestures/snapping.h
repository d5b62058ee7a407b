#pragma once

#include "editor/gestures/workbench.h"

namespace statewick {

struct Snap {
    /// How far to move the box to line it up.
    Point shift;
    /// The guide lines to draw through the boxes that are then lined up.
    std::vector<QLineF> guides = {};
};

/// Lines up a side or the middle of `box` with the same of a neighbour that is in view, if it nearly is.
/// With `sides`, only those move, and count.
Snap snapToNeighbours(const Workbench& bench, const Rect& box, const std::vector<Rect>& neighbours,
                      Qt::Edges sides = {});

} // namespace statewick
