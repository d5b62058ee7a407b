#include "core/layout/edge_routing.h"

#include "core/layout/metrics.h"
#include "core/layout/ports.h"
#include "core/layout/rect_index.h"

#include <algorithm>

namespace statewick {
namespace {

constexpr int stateMargin = 16;
constexpr int labelMargin = 9;

constexpr std::size_t mostObstaclesInWindow = 160;
constexpr int longestSearchedEdge = 10'000;
constexpr std::int64_t routingBudget = 9'000'000;

std::vector<Rect> segmentsOf(const std::vector<Point>& points) {
    std::vector<Rect> segments;
    for (std::size_t end = 1; end < points.size(); ++end) {
        segments.push_back(Rect::between(points[end - 1], points[end]));
    }
    return segments;
}

PortChoice portChoice(const Connection& connection, const LineShape& line) {
    if (connection.isLoop()) {
        return line.isArrow ? PortChoice::LoopBack : PortChoice::LoopOut;
    }
    const bool hasCompany = (line.isArrow ? connection.targets : connection.sources).size() > 1;
    return hasCompany ? PortChoice::Middles : PortChoice::Any;
}

/// One line to find: between a transition's label and one of its ends.
struct Leg {
    int transition;
    std::size_t line;
    StateIndex state;
};

class EdgeRouter {
public:
    EdgeRouter(const StateTree& tree, Drawing& drawing, RouteMemo& memo)
        : m_tree(tree), m_drawing(drawing), m_memo(memo) {
        for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
            const StateShape& shape = drawing.states[state];
            addThing(shape.box, {state, tree.parent(state), stateMargin});
            if (shape.isInitial) {
                addThing(metrics::initialMarkOf(shape.box), {noState, tree.parent(state), 3});
            }
        }
        for (std::size_t position = 0; position < drawing.transitions.size(); ++position) {
            const TransitionShape& shape = drawing.transitions[position];
            const StateIndex home = drawing.connections[position].home;
            if (!shape.isRows) {
                addThing(shape.labels.front().box, {noState, home, labelMargin});
            }
            for (const PillShape& pill : shape.pills) {
                addThing(pill.box, {noState, home, labelMargin});
            }
        }
    }

    void route(const Leg& leg);
    void keep(const Leg& leg, std::vector<Point> points);

private:
    /// A state, or else a label or a mark, in the area of `level`.
    struct Thing {
        StateIndex state;
        StateIndex level;
        int margin;
    };

    void addThing(const Rect& box, const Thing& thing) {
        m_boxes.add(box);
        m_things.push_back(thing);
    }
    bool isOpen(StateIndex container, const Leg& leg) const;
    std::array<int, 4> sideCosts(const Leg& leg) const;
    bool addSurroundings(RouteRequest& request, const Leg& leg) const;

    const StateTree& m_tree;
    Drawing& m_drawing;
    RouteMemo& m_memo;
    RectIndex m_boxes;
    std::vector<Thing> m_things;
    RectIndex m_segments;
    std::vector<Leg> m_segmentLegs;
    std::int64_t m_work = 0;
};

/// Whether the leg may run inside a container: only in those that hold its label or its state.
bool EdgeRouter::isOpen(StateIndex container, const Leg& leg) const {
    return m_tree.isInside(leg.state, container) ||
           m_tree.isAtOrInside(m_drawing.connections[leg.transition].home, container);
}

/// An edge reads best when it runs straight through its label, and sources share the way in.
std::array<int, 4> EdgeRouter::sideCosts(const Leg& leg) const {
    const TransitionShape& shape = m_drawing.transitions[leg.transition];
    const Connection& connection = m_drawing.connections[leg.transition];
    const Rect& label = shape.labels.front().box;
    const bool isArrow = shape.lines[leg.line].isArrow;
    std::array<int, 4> costs{};
    if (connection.isLoop()) {
        costs.fill(40);
        costs[static_cast<int>(sideFacing(label, m_drawing.states[leg.state].box))] = 0;
        return costs;
    }
    for (const LineShape& other : shape.lines) {
        if (other.isArrow != isArrow && !other.points.empty()) {
            const Point joint = other.isArrow ? other.points.front() : other.points.back();
            const Heading side = sideFacing(label, Rect::at(joint, {}));
            costs.fill(28);
            costs[static_cast<int>(side)] = 90;
            costs[static_cast<int>(opposite(side))] = 0;
            return costs;
        }
    }
    const std::vector<StateIndex>& others = isArrow ? connection.sources : connection.targets;
    if (!others.empty() && m_tree.isInside(others.front(), connection.home)) {
        const Heading side = sideFacing(label, m_drawing.states[others.front()].box);
        costs.fill(14);
        costs[static_cast<int>(side)] = 50;
        costs[static_cast<int>(opposite(side))] = 0;
    }
    return costs;
}

/// False if there is too much in the window to search.
bool EdgeRouter::addSurroundings(RouteRequest& request, const Leg& leg) const {
    for (const int number : m_boxes.overlapping(request.window.grown(stateMargin))) {
        const Thing& thing = m_things[number];
        const Rect& box = m_boxes[number];
        if (thing.state != noState && isOpen(thing.state, leg)) {
            const Size header = m_drawing.states[thing.state].header;
            request.obstacles.push_back({Rect::at(box.corner(), header), 4});
            const std::vector<Rect> border = segmentsOf({box.corner(),
                                                         {box.right, box.top},
                                                         {box.right, box.bottom},
                                                         {box.left, box.bottom},
                                                         box.corner()});
            request.lines.insert(request.lines.end(), border.begin(), border.end());
            request.lines.push_back(Rect::at({box.left, box.top + header.height}, {box.width(), 0}));
        } else if (isOpen(thing.level, leg)) {
            request.obstacles.push_back({box, thing.margin});
        }
    }
    if (request.obstacles.size() > mostObstaclesInWindow) {
        return false;
    }
    const std::vector<LineShape>& own = m_drawing.transitions[leg.transition].lines;
    for (const int number : m_segments.overlapping(request.window)) {
        const Leg& other = m_segmentLegs[number];
        const bool joins =
            other.transition == leg.transition && own[other.line].isArrow == own[leg.line].isArrow;
        (joins ? request.trunks : request.lines).push_back(m_segments[number]);
    }
    return request.lines.size() + request.trunks.size() <= 4 * mostObstaclesInWindow;
}

void EdgeRouter::route(const Leg& leg) {
    TransitionShape& shape = m_drawing.transitions[leg.transition];
    const Connection& connection = m_drawing.connections[leg.transition];
    LineShape& line = shape.lines[leg.line];
    const Rect& label = shape.labels.front().box;
    const Rect& state = m_drawing.states[leg.state].box;
    const bool fromInside = m_tree.isAtOrInside(connection.home, leg.state);

    Route found;
    if (m_work < routingBudget &&
        walkingDistance(label.centre(), state.nearestTo(label.centre())) <= longestSearchedEdge) {
        const std::vector<Port> starts =
            labelPorts(label, state, sideCosts(leg), portChoice(connection, line));
        const std::vector<Port> ends = statePorts(state, starts, fromInside);
        const bool isSmall = state.width() + state.height() < 1200;
        const Rect span =
            label.united(isSmall || fromInside ? state : Rect::at(state.nearestTo(label.centre()), {}));
        for (const int slack : {45, 200, 900}) {
            RouteRequest request{span.grown(slack), starts, ends};
            if (!addSurroundings(request, leg)) {
                m_work += 20 * std::ssize(request.obstacles);
                break;
            }
            found = m_memo.find(request);
            m_work += found.work;
            if (!found.points.empty() && !found.isBlocked) {
                break;
            }
        }
    }
    const bool wasSearched = !found.points.empty();
    std::vector<Point> points = wasSearched ? std::move(found.points) : plainRoute(label, state, fromInside);
    if (!line.isArrow) {
        std::ranges::reverse(points);
    }
    if (wasSearched) {
        keep(leg, std::move(points));
    } else {
        line.points = std::move(points);
    }
}

void EdgeRouter::keep(const Leg& leg, std::vector<Point> points) {
    for (const Rect& segment : segmentsOf(points)) {
        m_segments.add(segment);
        m_segmentLegs.push_back(leg);
    }
    m_drawing.transitions[leg.transition].lines[leg.line].points = std::move(points);
}

LineShape linkToPill(const Rect& label, const Rect& pill, bool isArrow) {
    const bool isOnRight = pill.left >= label.right;
    const Point atLabel{isOnRight ? label.right : label.left, label.centre().y};
    const Point atPill{isOnRight ? pill.left : pill.right, label.centre().y};
    return {{}, isArrow, isArrow ? std::vector{atLabel, atPill} : std::vector{atPill, atLabel}};
}

/// Gives a transition its lines, and lists those that still need a route.
void addLines(Drawing& drawing, int transition, std::vector<Leg>& legs) {
    TransitionShape& shape = drawing.transitions[transition];
    const Connection& connection = drawing.connections[transition];
    const auto addLeg = [&](StateIndex state, bool isArrow, int priority) {
        legs.push_back({transition, shape.lines.size(), state});
        shape.lines.push_back({drawing.states[state].id, isArrow, {}, priority});
    };
    if (connection.lead) {
        shape.lines.push_back(linkToPill(shape.labels.front().box, shape.pills.front().box, false));
    }
    if (connection.tail) {
        shape.lines.push_back(linkToPill(shape.labels.front().box, shape.pills.back().box, true));
    }
    for (const StateIndex target : connection.targets) {
        addLeg(target, true, 0);
    }
    for (std::size_t source = 0; source < connection.sources.size() && !connection.isWildcard; ++source) {
        addLeg(connection.sources[source], false,
               connection.sources.size() > 1 ? connection.priorities[source] : 0);
    }
}

} // namespace

void routeEdges(const StateTree& tree, Drawing& drawing, RouteMemo& memo, const Drag* drag) {
    std::vector<Leg> legs;
    for (int transition = 0; transition < std::ssize(drawing.transitions); ++transition) {
        if (!drawing.transitions[transition].isRows) {
            addLines(drawing, transition, legs);
        }
    }
    const auto labelOf = [](const Drawing& in, const Leg& leg) {
        return in.transitions[leg.transition].labels.front().box;
    };
    // Short lines go first, and get the straight ways.
    std::ranges::stable_sort(legs, {}, [&](const Leg& leg) {
        const Rect label = labelOf(drawing, leg);
        const Point onState = drawing.states[leg.state].box.nearestTo(label.centre());
        return walkingDistance(onState, label.nearestTo(onState));
    });
    EdgeRouter router(tree, drawing, memo);
    std::vector<Leg> changed;
    for (const Leg& leg : legs) {
        if (drag && labelOf(drag->before, leg) == labelOf(drawing, leg) &&
            drag->before.states[leg.state].box == drawing.states[leg.state].box) {
            router.keep(leg, drag->before.transitions[leg.transition].lines[leg.line].points);
        } else {
            changed.push_back(leg);
        }
    }
    for (const Leg& leg : changed) {
        router.route(leg);
    }
}

} // namespace statewick
