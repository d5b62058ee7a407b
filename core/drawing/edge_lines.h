#pragma once

#include "core/drawing/drawing.h"

// Which lines a transition has, before it is known where they run.
namespace statewick::inline drawings {

/// One line to find: between a transition's label and one of its ends.
struct Leg {
    int transition;
    std::size_t line;
    StateIndex state;
};

/// Gives a transition its lines anew. Only those to its pills have points.
void resetLines(const StateTree& tree, Drawing& drawing, int transition, const Placement* placement);

/// Adds the legs of a transition to `legs`.
void listLegs(const Drawing& drawing, int transition, std::vector<Leg>& legs);

/// Gives each leg the route that it has in `before`, if its label, state and bends have kept their places
/// among each other. Returns the transitions that still lack a route.
std::vector<int> reuseRoutes(const ChartIndex& index, Drawing& drawing, const Drawing& before);

} // namespace statewick::inline drawings
