#include "core/layout/edge_routing.h"

#include "core/layout/ports.h"
#include "core/layout/surroundings.h"

#include <algorithm>

namespace statewick {
namespace {

struct RoutingLimits {
    /// In the units of Route::work.
    std::int64_t work;
    int longestLeg;
    int widestDetour;
};

constexpr RoutingLimits thoroughRouting{9'000'000, 10'000, 900};
constexpr std::int64_t extraWorkPerLeg = 900;
constexpr RoutingLimits quickRouting{30'000, 1'500, 200};
/// No more than the quick budget could pay for.
constexpr std::size_t mostQuickLegs = 100;
constexpr int bendInPixels = 32;

PortChoice portChoice(const Connection& connection, const LineShape& line) {
    if (connection.isLoop()) {
        return line.isArrow ? PortChoice::LoopBack : PortChoice::LoopOut;
    }
    const bool hasCompany = (line.isArrow ? connection.targets : connection.sources).size() > 1;
    return hasCompany ? PortChoice::Middles : PortChoice::Any;
}

/// Leaves out repeated points, and those on a straight way.
std::vector<Point> cornersOf(const std::vector<Point>& points) {
    std::vector<Point> corners;
    for (const Point point : points) {
        if (!corners.empty() && corners.back() == point) {
            continue;
        }
        if (corners.size() >= 2) {
            const Rect stretch = Rect::between(corners[corners.size() - 2], point);
            if ((stretch.width() == 0 || stretch.height() == 0) && stretch.contains(corners.back())) {
                corners.pop_back();
            }
        }
        corners.push_back(point);
    }
    corners.resize(std::max<std::size_t>(corners.size(), 2), corners.back());
    return corners;
}

/// A line may come to a bend from any side, but better not heading away from where it goes next.
std::vector<Port> portsInto(Point bend, const Rect& next) {
    const Heading onward = sideFacing(Rect::at(bend, {}), next);
    std::vector<Port> ports;
    for (const Heading heading : headings) {
        ports.push_back(
            {bend, heading, heading == onward ? 0 : (heading == opposite(onward) ? 3 : 1) * bendInPixels});
    }
    return ports;
}

std::vector<Port> portsOutOf(Point bend, Point cameFrom) {
    const Heading arrival = sideFacing(Rect::at(cameFrom, {}), Rect::at(bend, {}));
    std::vector<Port> ports;
    for (const Heading heading : headings) {
        if (heading != opposite(arrival)) {
            ports.push_back({bend, heading, heading == arrival ? 0 : bendInPixels});
        }
    }
    return ports;
}

/// The part of a state that a line from `from` could end on. Of a large one, that is only the nearest.
Rect reachablePart(const Rect& state, const Rect& from, bool fromInside) {
    const bool isSmall = state.width() + state.height() < 1200;
    return isSmall || fromInside ? state : Rect::at(state.nearestTo(from.centre()), {});
}

int lengthOf(const Drawing& drawing, const Leg& leg) {
    const Rect& label = drawing.transitions[leg.transition].labels.front().box;
    const Point onState = drawing.states[leg.state].box.nearestTo(label.centre());
    return walkingDistance(onState, label.nearestTo(onState));
}

/// Those that have no points. Short ones go first, and get the straight ways.
std::vector<Leg> inRoutingOrder(const Drawing& drawing, const std::vector<Leg>& legs) {
    std::vector<std::pair<int, std::size_t>> order;
    for (std::size_t number = 0; number < legs.size(); ++number) {
        const Leg& leg = legs[number];
        if (drawing.transitions[leg.transition].lines[leg.line].points.empty()) {
            order.emplace_back(lengthOf(drawing, leg), number);
        }
    }
    std::ranges::sort(order);
    std::vector<Leg> sorted;
    sorted.reserve(order.size());
    for (const auto& [length, number] : order) {
        sorted.push_back(legs[number]);
    }
    return sorted;
}

class EdgeRouter {
public:
    EdgeRouter(const StateTree& tree, Drawing& drawing, RouteMemo& memo, const Rect& area,
               RoutingLimits limits)
        : m_tree(tree), m_drawing(drawing), m_memo(memo), m_surroundings(tree, drawing, area),
          m_limits(limits) {}

    void route(const Leg& leg);
    void stopSearching() { m_limits.work = 0; }

private:
    std::array<int, 4> sideCosts(const Leg& leg) const;
    /// Empty if it is past the limits. `soFar` is the part of the line before this piece.
    std::vector<Point> search(const Leg& leg, const Rect& span, const std::vector<Port>& starts,
                              const std::vector<Port>& ends, const std::vector<Point>& soFar);

    const StateTree& m_tree;
    Drawing& m_drawing;
    RouteMemo& m_memo;
    Surroundings m_surroundings;
    RoutingLimits m_limits;
};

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

std::vector<Point> EdgeRouter::search(const Leg& leg, const Rect& span, const std::vector<Port>& starts,
                                      const std::vector<Port>& ends, const std::vector<Point>& soFar) {
    std::vector<Point> points;
    for (const int detour : {45, 200, 900}) {
        if (detour > m_limits.widestDetour || m_limits.work <= 0) {
            break;
        }
        RouteRequest request{span.grown(detour), starts, ends, {}, segmentsOf(soFar)};
        if (!m_surroundings.describe(request, leg)) {
            m_limits.work -= 20 * std::ssize(request.obstacles);
            break;
        }
        const Route& found = m_memo.find(request);
        m_limits.work -= found.work;
        points = found.points;
        if (!points.empty() && !found.isBlocked) {
            break;
        }
    }
    return points;
}

void EdgeRouter::route(const Leg& leg) {
    TransitionShape& shape = m_drawing.transitions[leg.transition];
    const Connection& connection = m_drawing.connections[leg.transition];
    LineShape& line = shape.lines[leg.line];
    const Rect& state = m_drawing.states[leg.state].box;
    const bool fromInside = m_tree.isAtOrInside(connection.home, leg.state);
    const auto stop = [&](std::size_t number) {
        return number < line.bends.size() ? Rect::at(line.bends[number], {}) : state;
    };

    // One piece to each bend, and the last to the state.
    std::vector<Point> points;
    bool wasSearched = false;
    for (std::size_t piece = 0; piece <= line.bends.size(); ++piece) {
        const bool isLast = piece == line.bends.size();
        const Rect from = piece == 0 ? shape.labels.front().box : stop(piece - 1);
        const Rect to = stop(piece);
        std::vector<Point> way;
        if (m_limits.work > 0 &&
            walkingDistance(from.centre(), to.nearestTo(from.centre())) <= m_limits.longestLeg) {
            const std::array<int, 4> costs = isLast ? sideCosts(leg) : std::array<int, 4>();
            const std::vector<Port> starts = piece == 0
                                                 ? labelPorts(from, to, costs, portChoice(connection, line))
                                                 : portsOutOf(from.corner(), points[points.size() - 2]);
            const std::vector<Port> ends =
                isLast ? statePorts(state, starts, fromInside) : portsInto(to.corner(), stop(piece + 1));
            way = search(leg, from.united(reachablePart(to, from, fromInside)), starts, ends, points);
        }
        wasSearched = wasSearched || !way.empty();
        way = way.empty() ? plainRoute(from, to, fromInside && isLast) : way;
        points.insert(points.end(), way.begin(), way.end());
    }
    line.points = line.bends.empty() ? std::move(points) : cornersOf(points);
    if (!line.isArrow) {
        std::ranges::reverse(line.points);
    }
    if (wasSearched) {
        m_surroundings.addLine(leg);
    }
}

} // namespace

void routeEdges(const StateTree& tree, Drawing& drawing, RouteMemo& memo, WorkProgress& progress) {
    std::vector<Leg> legs;
    for (int transition = 0; transition < std::ssize(drawing.transitions); ++transition) {
        listLegs(drawing, transition, legs);
    }
    RoutingLimits limits = thoroughRouting;
    limits.work += extraWorkPerLeg * std::ssize(legs);
    progress.expect(std::ssize(legs));
    EdgeRouter router(tree, drawing, memo, everywhere, limits);
    for (const Leg& leg : inRoutingOrder(drawing, legs)) {
        if (progress.isCancelled()) {
            router.stopSearching();
        }
        router.route(leg);
        progress.advance();
    }
}

void routeQuickly(const StateTree& tree, Drawing& drawing, const std::vector<int>& transitions) {
    std::vector<Leg> legs;
    for (const int transition : transitions) {
        drawing.transitions[transition].measure();
        listLegs(drawing, transition, legs);
    }
    legs = inRoutingOrder(drawing, legs);
    std::optional<Rect> area;
    for (std::size_t number = 0; number < std::min(legs.size(), mostQuickLegs); ++number) {
        const Leg& leg = legs[number];
        const TransitionShape& shape = drawing.transitions[leg.transition];
        const Rect& label = shape.labels.front().box;
        if (lengthOf(drawing, leg) <= quickRouting.longestLeg) {
            area = area.value_or(label).united(label).united(
                reachablePart(drawing.states[leg.state].box, label, false));
            for (const Point bend : shape.lines[leg.line].bends) {
                area = area->united(Rect::at(bend, {}));
            }
        }
    }
    RouteMemo memo;
    EdgeRouter router(tree, drawing, memo, area.value_or(Rect()).grown(quickRouting.widestDetour),
                      quickRouting);
    for (std::size_t number = 0; number < legs.size(); ++number) {
        if (number == mostQuickLegs) {
            router.stopSearching();
        }
        router.route(legs[number]);
    }
    for (const int transition : transitions) {
        drawing.transitions[transition].measure();
    }
}

} // namespace statewick
