#pragma once

#include "editor/gestures/workbench.h"

namespace statewick {

struct Snap {
    /// What brings the box into line.
    Point shift;
    /// Through all that is then in line.
    std::vector<QLineF> guides = {};
};

/// Lines up a side or the middle of `box` with the same of a neighbour that is in view, if it nearly is.
/// With `sides`, only those move, and count.
Snap snapToNeighbours(const Workbench& bench, const Rect& box, const std::vector<Rect>& neighbours,
                      Qt::Edges sides = {});

} // namespace statewick
