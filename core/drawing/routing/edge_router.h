#pragma once

#include "core/drawing/routing/routing_job.h"

namespace statewick::inline drawings {

/// Routes lines first, through labels that could still move. Then labels slide clear, and only where one
/// cannot is a line routed again. Each change is tried, and kept if the transitions that it touches cost
/// less.
class EdgeRouter {
public:
    EdgeRouter(const StateTree& tree, Drawing& drawing, const Rect& area, RoutingLimits limits,
               WorkProgress& progress)
        : m_job{tree, drawing, {tree, drawing, area}, limits}, m_drawing(drawing), m_progress(progress) {}

    /// A transition that keeps its route, unless a label has nowhere else to go.
    void addRouted(int transition) {
        surroundings().add(transition, routeOf(m_drawing.transitions[transition]), false);
    }
    /// Returns the transitions besides these that it has changed.
    std::vector<int> route(const std::vector<int>& order);

private:
    using Routes = std::vector<std::pair<int, EdgeRoute>>;

    /// New routes for some transitions, and how much less they cost than the present ones.
    struct Change {
        Routes routes;
        int gain;
    };

    Surroundings& surroundings() { return m_job.surroundings; }
    bool isLoose(int transition) const {
        return !m_drawing.transitions[transition].isPinned && !m_anchored.contains(transition);
    }
    bool hasWorkLeft();
    void put(int transition, EdgeRoute route);
    /// Takes out all of a transition that can move.
    void lift(int transition) {
        surroundings().add(transition, isLoose(transition) ? EdgeRoute() : inReservedRoom(transition), false);
    }
    EdgeRoute inReservedRoom(int transition) const;
    std::optional<EdgeRoute> find(int transition, Labels labels);
    int costOf(const Routes& routes) const;
    std::optional<Change> tryAgain(std::vector<int> transitions, Labels toFirst);
    void apply(const Change& change);
    void applyIfBetter(const std::optional<Change>& change);

    void untangle(int transition);
    void straighten(int transition);
    void slideLabel(int transition);
    void clearLabel(int transition);
    /// The transitions that a label in `room` would displace.
    std::vector<int> inTheWayOf(int transition, const Rect& room);
    void anchor(int transition);

    RoutingJob m_job;
    Drawing& m_drawing;
    WorkProgress& m_progress;
    std::unordered_map<int, EdgeRoute> m_routes;
    /// Those whose labels found no room on a route, and are in their reserved room.
    std::unordered_set<int> m_anchored;
    std::vector<int> m_madeWay;
};

} // namespace statewick::inline drawings
