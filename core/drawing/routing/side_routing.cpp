#include "core/drawing/label_placing.h"
#include "core/drawing/routing/gates.h"
#include "core/drawing/routing/route_grid.h"
#include "core/drawing/routing/routing_job.h"

namespace statewick::inline drawings {
namespace {

constexpr int depths[] = {26, 46, 70, 100, 140, 190};
constexpr int stepAlongSide = 10;
constexpr int mostStepsAlongSide = 16;

/// By Heading. A loop looks best on top; and a chart reads to the right, from "Any" and on to "pop".
constexpr int loopSideCosts[] = {120, 80, 160, 0};
constexpr int leadSideCosts[] = {80, 200, 0, 160};
constexpr int tailSideCosts[] = {0, 160, 80, 200};

/// Tries the label at the end of straight lines out of each side of a state.
class SideRouter {
public:
    SideRouter(RoutingJob& job, int transition, StateIndex state)
        : m_job(job), m_connection(job.drawing.connections[transition]),
          m_shape(job.drawing.transitions[transition]), m_legs(legsOf(job.drawing, transition)),
          m_state(state), m_box(job.drawing.states[state].box),
          m_outer(job.drawing.states[job.tree.childToward(m_connection.home, state)].box) {}

    std::optional<EdgeRoute> route(Labels labels);

private:
    void trySide(Heading side, int cost);
    void tryLabelAt(Point foot, Heading side, int depth, int cost);

    RoutingJob& m_job;
    const Connection& m_connection;
    const TransitionShape& m_shape;
    std::vector<Leg> m_legs;
    StateIndex m_state;
    Rect m_box;
    /// The label must be outside this, the outermost container between the state and the label's home.
    Rect m_outer;
    RouteRequest m_request;
    LabelRoom m_room;
    /// The label and pills with their corner at (0, 0), forward and backward.
    std::array<std::vector<Rect>, 2> m_boxes;
    std::optional<EdgeRoute> m_best;
};

std::optional<EdgeRoute> SideRouter::route(Labels labels) {
    const Size size = sizeWithPills(m_shape);
    for (const bool isBackward : {false, true}) {
        m_boxes[isBackward ? 1 : 0] = lineUp(m_connection, m_shape, Rect::at({}, size), isBackward);
    }
    m_request.window = m_outer.grown(std::end(depths)[-1]);
    const bool isDescribed =
        m_job.surroundings.describe(m_request, m_connection.home, {m_state, m_state}, labels, crossingCost);
    m_job.limits.work -= 40 * std::ssize(m_request.tolls);
    if (!isDescribed) {
        return std::nullopt;
    }
    m_room = m_job.surroundings.roomIn(m_connection.home, m_request.window.grown(size.width + size.height),
                                       labels);
    const int* const costs =
        m_connection.isLoop() ? loopSideCosts : (m_connection.lead ? leadSideCosts : tailSideCosts);
    for (const Heading side : headings) {
        trySide(side, costs[static_cast<int>(side)]);
    }
    return std::move(m_best);
}

void SideRouter::trySide(Heading side, int cost) {
    const Gate gate = gateOnSide(m_box, side, m_box.centre());
    const Point along = isHorizontal(side) ? Point{0, 1} : Point{1, 0};
    const Point middle = gate.span.nearestTo({gate.best, gate.best});
    const int room =
        (gate.span.width() + gate.span.height()) / 2 - (m_connection.isLoop() ? halfWidthOfLoop : 0);
    const int step = std::max({std::min(stepAlongSide, room), room / mostStepsAlongSide, 1});
    const int toOuter = manhattanDistance(middle, m_outer.nearestTo(middle + stepToward(side, 1'000'000)));
    for (const int depth : depths) {
        for (int off = 0; off <= room; off = off > 0 ? -off : step - off) {
            tryLabelAt(middle + Point{along.x * off, along.y * off}, side, toOuter + depth,
                       cost + gate.costAt(gate.best + off) / 2);
        }
    }
}

void SideRouter::tryLabelAt(Point foot, Heading side, int depth, int cost) {
    const int leastCost = m_best ? m_best->cost : blockedCost;
    const int lineCount = m_connection.isLoop() ? 2 : 1;
    const Point head = foot + stepToward(side, depth);
    // The pill is on the far side of the label.
    const bool isBackward = side == (m_connection.lead ? Heading::Right : Heading::Left);
    const std::vector<Rect>& boxes = m_boxes[isBackward ? 1 : 0];
    const Rect& label = boxes.front();
    const int reach = isHorizontal(side) ? 0 : std::max(label.width() / 2 - 2 * cornerRoom, 0);
    const Point meeting = label.nearestTo(label.centre() - stepToward(side, label.width() + label.height()));
    for (const int aside : {0, reach, -reach}) {
        const Point shift = head - meeting + Point{aside, 0};
        EdgeRoute route{{}, m_shape.wrapWidth};
        route.cost = cost + (aside == 0 ? 0 : 100);
        if (route.cost + lineCount * depth * pixelCost >= leastCost) {
            return;
        }
        route.cost += costOfLabelIn(m_room, boundsOf(boxes).moved(shift));
        if (route.cost >= leastCost) {
            continue;
        }
        route.lines.resize(m_legs.size());
        for (int line = 0; line < lineCount; ++line) {
            const int off = lineCount == 1 ? 0 : (m_legs[line].isArrow ? halfWidthOfLoop : -halfWidthOfLoop);
            const Point apart = isHorizontal(side) ? Point{0, off} : Point{off, 0};
            route.lines[line].points = {head + apart, foot + apart};
            route.cost += costOfRoute(route.lines[line].points, m_request.tolls);
        }
        if (route.cost < leastCost) {
            std::ranges::transform(boxes, std::back_inserter(route.boxes),
                                   [shift](const Rect& box) { return box.moved(shift); });
            m_best = std::move(route);
        }
        return;
    }
}

} // namespace

std::optional<EdgeRoute> routeBeside(RoutingJob& job, int transition, StateIndex state, Labels labels) {
    const Connection& connection = job.drawing.connections[transition];
    // With something at both ends of the label, no side of it is free for the state.
    const bool hasStatesBothWays = !connection.isLoop() && !connection.isWildcard &&
                                   !connection.sources.empty() && !connection.targets.empty();
    if (!job.tree.isInside(state, connection.home) || (connection.lead && connection.tail) ||
        hasStatesBothWays) {
        return std::nullopt;
    }
    return SideRouter(job, transition, state).route(labels);
}

} // namespace statewick::inline drawings
