#pragma once

#include "editor/gestures/workbench.h"

namespace statewick {

struct Snap {
    /// What brings the box into line.
    Point shift;
    /// Through all that is then in line.
    std::vector<QLineF> guides = {};
};

/// The boxes of the states and notes directly in `level`, but for those in `skipped`.
std::vector<Rect> neighbourBoxes(const Workbench& bench, StateIndex level,
                                 const std::unordered_set<Id>& skipped);

/// Lines up a side or the middle of `box` with the same of a neighbour that is in view, if it nearly is.
Snap snapToNeighbours(const Workbench& bench, const Rect& box, const std::vector<Rect>& neighbours);

} // namespace statewick
