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
    /// Which of the line's bends, from the label.
    int bend = 0;
    /// The one side, or the two at a corner, that a border grip moves.
    Qt::Edges sides = {};

    Qt::CursorShape cursor() const;
};

/// Those that are drawn: the ends and bends of a transition, or the corners of a state or a note.
std::vector<Grip> shownGrips(const Workbench& bench);

/// A border can be taken anywhere along it.
std::optional<Grip> gripAt(const Workbench& bench, QPointF point);

} // namespace statewick
