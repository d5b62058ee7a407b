#pragma once

#include "core/drawing/routing/label_spots.h"

namespace statewick::inline drawings {

struct RoutingLimits {
    /// What is left, in the units of RouteGrid::work().
    std::int64_t work;
    int longestLine;
    int widestDetour;
};

/// What the searches for one drawing share.
struct RoutingJob {
    const StateTree& tree;
    const Drawing& drawing;
    Surroundings surroundings;
    RoutingLimits limits;

    /// Whether a line of a transition meets `state` from inside.
    bool meetsFromInside(int transition, StateIndex state) const {
        return tree.isAtOrInside(drawing.connections[transition].home, state);
    }
};

/// Less than usual, since nothing else keeps a leg from a long way round.
inline constexpr int legCrossingCost = 1800;

/// The time of a search grows with its area, so a longer line is found in several.
inline constexpr int longestSingleSearch = 1800;

/// The part of a state that a line from `from` could end on. Of a large one, that is only the nearest.
inline Rect reachablePart(const Rect& state, const Rect& from) {
    constexpr int reach = 600;
    return state.clippedTo(Rect::at(state.nearestTo(from.centre()), {}).grown(reach));
}

/// Has a line of a multi-from pass the other sources with room for their branches.
void keepClearForBranches(RouteRequest& request, const Drawing& drawing, const std::vector<Leg>& legs);

/// Finds the lines of `route` that have no points, from its label or from the lines that it has. One that is
/// past the limits takes the direct way.
void addLegs(RoutingJob& job, int transition, EdgeRoute& route, Labels labels);

/// Routes a transition, and then puts its label on the route. Nothing if there is no room for that.
std::optional<EdgeRoute> routeFreely(RoutingJob& job, int transition, Labels labels);

/// As routeFreely(), for a loop or a transition with a pill, whose label goes close to `state`. It finds only
/// the lines that meet that state.
std::optional<EdgeRoute> routeBeside(RoutingJob& job, int transition, StateIndex state, Labels labels);

} // namespace statewick::inline drawings
