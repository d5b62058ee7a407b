#include "core/drawing/routing/edge_routing.h"

#include "core/drawing/routing/ports.h"
#include "core/drawing/routing/surroundings.h"

#include <algorithm>
#include <functional>

namespace statewick::inline drawings {
namespace {

struct RoutingLimits {
    /// In the units of Route::work.
    std::int64_t work;
    int longestLeg;
    int widestDetour;
};

constexpr RoutingLimits thoroughRouting{9'000'000, 40'000, 3000};
constexpr std::int64_t extraWorkPerLeg = 1500;
/// A longer piece of a line is found in hops, since the time of a search grows with its area.
constexpr int longestSingleSearch = 1500;
constexpr int hopLength = 400;
constexpr RoutingLimits quickRouting{22'000, 1'500, 200};
/// No more than the quick budget could pay for.
constexpr std::size_t mostQuickLegs = 100;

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

/// The part of a state that a line from `from` could end on. Of a large one, that is only the nearest.
Rect reachablePart(const Rect& state, const Rect& from, bool fromInside) {
    const bool isSmall = state.width() + state.height() < 1200;
    return isSmall || fromInside ? state : Rect::at(state.nearestTo(from.centre()), {});
}

int lengthOf(const Drawing& drawing, const Leg& leg) {
    const Rect& label = drawing.transitions[leg.transition].labels.front().box;
    const Point onState = drawing.states[leg.state].box.nearestTo(label.centre());
    return manhattanDistance(onState, label.nearestTo(onState));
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
    /// Where the next piece of a line starts: at the label, or at the end of `points`.
    Rect startOf(const Leg& leg, const std::vector<Point>& points) const;
    std::vector<Port> startPorts(const Leg& leg, const std::vector<Point>& points, const Rect& toward) const;

    using EndPorts = std::function<std::vector<Port>(const RouteRequest&)>;
    /// Adds a piece to `points` that ends in `reach`, on its way `toward` a stop. False if that is past the
    /// limits.
    bool extend(const Leg& leg, std::vector<Point>& points, const Rect& reach, const Rect& toward,
                const EndPorts& ends);
    /// Extends `points` until one search can do the rest. False if that is past the limits.
    bool hopToward(const Leg& leg, std::vector<Point>& points, const Rect& stop);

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

Rect EdgeRouter::startOf(const Leg& leg, const std::vector<Point>& points) const {
    return points.empty() ? m_drawing.transitions[leg.transition].labels.front().box
                          : Rect::at(points.back(), {});
}

std::vector<Port> EdgeRouter::startPorts(const Leg& leg, const std::vector<Point>& points,
                                         const Rect& toward) const {
    if (!points.empty()) {
        return portsOutOf(points.back(), points[points.size() - 2]);
    }
    const LineShape& line = m_drawing.transitions[leg.transition].lines[leg.line];
    return labelPorts(startOf(leg, points), toward,
                      line.bends.empty() ? sideCosts(leg) : std::array<int, 4>(),
                      portChoice(m_drawing.connections[leg.transition], line));
}

bool EdgeRouter::extend(const Leg& leg, std::vector<Point>& points, const Rect& reach, const Rect& toward,
                        const EndPorts& ends) {
    std::vector<Point> piece;
    for (const int detour : {45, 200, 900, 3000}) {
        if (detour > m_limits.widestDetour || m_limits.work <= 0) {
            break;
        }
        RouteRequest request{
            startOf(leg, points).united(reach).grown(detour), startPorts(leg, points, toward), {}};
        if (!m_surroundings.describe(request, leg)) {
            m_limits.work -= 20 * std::ssize(request.obstacles);
            break;
        }
        std::ranges::copy_if(segmentsOf(points), std::back_inserter(request.lines),
                             [&](const Rect& own) { return own.overlaps(request.window); });
        request.ends = ends(request);
        const Route& found = m_memo.find(request);
        m_limits.work -= found.work;
        piece = found.points;
        if (!piece.empty() && !found.isBlocked) {
            break;
        }
    }
    points.insert(points.end(), piece.begin(), piece.end());
    return !piece.empty();
}

bool EdgeRouter::hopToward(const Leg& leg, std::vector<Point>& points, const Rect& stop) {
    const auto wayLeft = [&] {
        const Point from = startOf(leg, points).centre();
        return stop.nearestTo(from) - from;
    };
    if (const int length = manhattanDistance({}, wayLeft());
        length > m_limits.longestLeg || length <= longestSingleSearch) {
        return length <= m_limits.longestLeg;
    }
    bool goesLevel = std::abs(wayLeft().x) > std::abs(wayLeft().y);
    for (int hopsLeft = 2 * m_limits.longestLeg / hopLength; hopsLeft > 0; --hopsLeft) {
        // It keeps to one axis while it can, which makes the fewest bends.
        const Point way = wayLeft();
        const auto isFar = [&](bool level) { return std::abs(level ? way.x : way.y) > 3 * hopLength / 2; };
        goesLevel = isFar(goesLevel) ? goesLevel : !goesLevel;
        if (!isFar(goesLevel)) {
            return true;
        }
        const Point hop = goesLevel ? Point{std::clamp(way.x, -hopLength, hopLength), 0}
                                    : Point{0, std::clamp(way.y, -hopLength, hopLength)};
        const Point gate = startOf(leg, points).centre() + hop;
        const Heading heading = sideFacing({}, Rect::at(hop, {}));
        const auto acrossGate = [&](const RouteRequest& request) {
            return portsAcross(request, gate, heading, stop);
        };
        if (!extend(leg, points, Rect::at(gate, {}), stop, acrossGate)) {
            return false;
        }
    }
    return false;
}

void EdgeRouter::route(const Leg& leg) {
    LineShape& line = m_drawing.transitions[leg.transition].lines[leg.line];
    const Rect& state = m_drawing.states[leg.state].box;
    const bool fromInside = m_tree.isAtOrInside(m_drawing.connections[leg.transition].home, leg.state);
    const auto stopAt = [&](std::size_t number) {
        return number < line.bends.size() ? Rect::at(line.bends[number], {}) : state;
    };

    // To each bend, and last to the state.
    std::vector<Point> points;
    bool wasSearched = false;
    for (std::size_t number = 0; number <= line.bends.size(); ++number) {
        const bool isLast = number == line.bends.size();
        const Rect stop = stopAt(number);
        const auto ends = [&](const RouteRequest& request) {
            return isLast ? statePorts(state, request.starts, fromInside)
                          : portsInto(stop.corner(), stopAt(number + 1));
        };
        if (hopToward(leg, points, stop) &&
            extend(leg, points, reachablePart(stop, startOf(leg, points), fromInside), stop, ends)) {
            wasSearched = true;
        } else {
            std::ranges::copy(plainRoute(startOf(leg, points), stop, fromInside && isLast),
                              std::back_inserter(points));
        }
    }
    line.points = cornersOf(points);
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
        drawing.measureTransition(transition);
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
        drawing.measureTransition(transition);
    }
}

} // namespace statewick::inline drawings
