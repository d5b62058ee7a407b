#pragma once

#include "core/drawing/drawing.h"

// Which lines a transition has, before it is known where they run.
namespace statewick::inline drawings {

/// One line to find: between a transition's label and one of its ends.
struct Leg {
    std::size_t line;
    StateIndex state;
    bool isArrow;
};

/// Gives a transition its lines anew. Only those to its pills have points.
void resetLines(const StateTree& tree, Drawing& drawing, int transition, const Placement* placement);

/// Redraws the lines to a transition's pills, after they have moved.
void linkPills(const Connection& connection, TransitionShape& shape);

/// Those to its targets come first.
std::vector<Leg> legsOf(const Drawing& drawing, int transition);

} // namespace statewick::inline drawings
