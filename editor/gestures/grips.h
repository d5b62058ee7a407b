#pragma once

#include "core/chart/edits/transition_edits.h"
#include "editor/gestures/workbench.h"

namespace statewick {

/// A spot on the one selected element that a drag takes hold of.
struct Grip {
    enum class Kind : std::uint8_t { End, Bend, Border };

    Kind kind;
    Element element;
    QPointF centre;
    /// The line that an end or a bend is on.
    TransitionEnd line = {};
    /// The index of the bend, counted from the label.
    int bend = 0;
    /// The one side, or the two at a corner, that a border grip moves.
    Qt::Edges sides = {};

    Qt::CursorShape cursor() const;
};

/// The grips to draw: the ends and bends of a transition, or the corners of a state or a note.
std::vector<Grip> shownGrips(const Workbench& bench);

/// The grip under a point. All of a border counts, though only its corners are drawn.
std::optional<Grip> gripAt(const Workbench& bench, QPointF point);

} // namespace statewick
