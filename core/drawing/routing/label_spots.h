#pragma once

#include "core/drawing/label_text.h"
#include "core/drawing/routing/surroundings.h"

namespace statewick::inline drawings {

/// A label that is to go on a line.
struct LabelWish {
    std::vector<Wrapping> wrappings;
    /// Whether other lines are to join the line before the label, and after it.
    bool gathers = false;
    bool forks = false;
};

/// Puts a label on `spine`, which runs from a source to a target: near the middle and unwrapped if it can,
/// and else slid along, wrapped, off centre or on a bend. The two lines of the result are the arrow and the
/// way in, and its cost is that of the label's place. Nothing if there is no room for less than `mostCost`.
std::optional<EdgeRoute> labelOnSpine(const std::vector<Point>& spine, const LabelWish& wish,
                                      const LabelRoom& room, int mostCost);

/// What it costs to put a label in `area`: blockedCost if it cannot be there.
int costOfLabelIn(const LabelRoom& room, const Rect& area);

} // namespace statewick::inline drawings
