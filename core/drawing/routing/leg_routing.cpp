#include "core/drawing/routing/gates.h"
#include "core/drawing/routing/route_grid.h"
#include "core/drawing/routing/routing_job.h"

namespace statewick::inline drawings {
namespace {

constexpr int hopLength = 500;
constexpr int costOfPlainLine = 30'000;
/// Lines that come to a label each by itself do not read as one transition.
constexpr int costOfNotJoining = 1800;
/// Each branch looks at the trunks of this many lines, the latest ones.
constexpr std::size_t mostTrunks = 24;

/// Finds one line, in pieces from the label outward: to each bend, and last to the state.
class LegRouter {
public:
    LegRouter(RoutingJob& job, int transition, const std::vector<Leg>& legs, EdgeRoute& route,
              const std::vector<int>& found, int leg, Labels labels)
        : m_job(job), m_transition(transition), m_connection(job.drawing.connections[transition]),
          m_legs(legs), m_route(route), m_found(found), m_leg(legs[leg]), m_line(route.lines[leg]),
          m_bends(job.drawing.transitions[transition].lines[m_leg.line].bends), m_labels(labels) {}

    void route();

private:
    const Rect& label() const { return m_route.boxes.front(); }
    /// The two lines of a loop run side by side.
    int loopOffset() const {
        return m_connection.isLoop() && m_bends.empty() ? (m_leg.isArrow ? halfWidthOfLoop : -halfWidthOfLoop)
                                                        : 0;
    }
    std::vector<Gate> stateGates() const;
    Rect start() const { return m_points.empty() ? label() : Rect::at(m_points.back(), {}); }
    std::vector<Gate> labelGates(const Rect& toward) const;
    std::vector<Gate> startGates(const Rect& toward) const;
    void addOwnParts(RouteRequest& request) const;
    /// Adds a piece that ends in `reach`, on its way `toward` a stop. False if that is past the limits.
    bool extend(const Rect& reach, const Rect& toward, const std::vector<Gate>& ends);
    /// Extends the line until one search can do the rest. False if that is past the limits.
    bool hopToward(const Rect& stop);
    int trunkAt(Point junction) const;

    RoutingJob& m_job;
    int m_transition;
    const Connection& m_connection;
    const std::vector<Leg>& m_legs;
    EdgeRoute& m_route;
    /// The lines that have been found and can be joined.
    const std::vector<int>& m_found;
    const Leg& m_leg;
    EdgeRoute::Line& m_line;
    const std::vector<Point>& m_bends;
    Labels m_labels;
    std::vector<Point> m_points;
};

/// An edge reads best when it runs straight through its label.
std::vector<Gate> LegRouter::labelGates(const Rect& toward) const {
    std::vector<Gate> gates;
    for (const Heading side : headings) {
        Gate& gate = gates.emplace_back(gateOnSide(label(), side, label().centre()));
        if (isHorizontal(side)) {
            gate.span.top = label().top + lineToCorner.height;
            gate.span.bottom = label().bottom - lineToCorner.height + 1;
        }
        gate.pull = 5;
        gate.best += loopOffset();
        gate.cost = loopOffset() == 0 || side == sideFacing(label(), toward) ? 0 : bendCost;
    }
    if (m_connection.isLoop() || !m_bends.empty()) {
        return gates;
    }
    const auto across =
        std::ranges::find_if(m_found, [&](int line) { return m_legs[line].isArrow != m_leg.isArrow; });
    const std::vector<StateIndex>& others = m_leg.isArrow ? m_connection.sources : m_connection.targets;
    std::optional<Heading> taken;
    if (across != m_found.end()) {
        taken = sideFacing(label(), Rect::at(m_route.pointsFromLabel(*across).front(), {}));
    } else if (!others.empty() && m_job.tree.isInside(others.front(), m_connection.home)) {
        taken = sideFacing(label(), m_job.drawing.states[others.front()].box);
    }
    const int weight = across == m_found.end() ? 140 : 280;
    for (Gate& gate : gates) {
        gate.cost +=
            !taken || gate.heading == opposite(*taken) ? 0 : (gate.heading == *taken ? 5 : 1) * weight;
    }
    return gates;
}

std::vector<Gate> LegRouter::stateGates() const {
    if (m_job.meetsFromInside(m_transition, m_leg.state)) {
        return gatesInside(m_job.surroundings.insideOf(m_leg.state), start());
    }
    std::vector<Gate> gates = gatesToward(m_job.drawing.states[m_leg.state].box, start());
    for (Gate& gate : gates) {
        gate.best += loopOffset();
    }
    return gates;
}

std::vector<Gate> LegRouter::startGates(const Rect& toward) const {
    if (!m_points.empty()) {
        return gatesOutOfBend(m_points.back(), m_points[m_points.size() - 2]);
    }
    std::vector<Gate> branches;
    for (const int line : m_found) {
        if (m_legs[line].isArrow != m_leg.isArrow) {
            continue;
        }
        std::vector<Point> junctions;
        for (const int other : m_found) {
            if (m_route.lines[other].trunk == line) {
                junctions.push_back(m_route.lines[other].points.front());
            }
        }
        const std::vector<Point>& trunk = m_route.lines[line].points;
        addBranchGates(branches, trunk, junctions, lengthOf(m_route.pointsFromLabel(line)) - lengthOf(trunk));
    }
    // A pinned label may have been put where its lines meet it best.
    const bool isPinned = m_job.drawing.transitions[m_transition].isPinned;
    const int costOfLabel = branches.empty() ? 0 : costOfNotJoining / (isPinned ? 3 : 1);
    for (Gate gate : labelGates(toward)) {
        gate.cost += costOfLabel;
        branches.push_back(gate);
    }
    return branches;
}

void LegRouter::addOwnParts(RouteRequest& request) const {
    for (const Rect& box : m_route.boxes) {
        addObstacle(request, box.united(Rect::at(label().nearestTo(box.centre()), {})), labelMargin);
    }
    for (const int line : m_found) {
        const bool joins = m_legs[line].isArrow == m_leg.isArrow && m_bends.empty();
        for (const Rect& segment : segmentsOf(m_route.lines[line].points)) {
            addLine(request, segment, joins || m_connection.isLoop() ? 0 : legCrossingCost);
        }
    }
    for (const Point crossing : m_legs.size() > 2 && m_legs.size() <= mostTrunks
                                    ? m_job.surroundings.crossingsOf(m_transition, m_route)
                                    : std::vector<Point>()) {
        keepClearOfJunction(request, crossing);
    }
    keepClearForBranches(request, m_job.drawing, m_legs);
    for (const Rect& segment : segmentsOf(m_points)) {
        addLine(request, segment, 0);
    }
}

bool LegRouter::extend(const Rect& reach, const Rect& toward, const std::vector<Gate>& ends) {
    Route best;
    const Rect area = start().united(reach);
    for (const int detour : {50, 200, 900}) {
        if (detour > m_job.limits.widestDetour || m_job.limits.work <= 0) {
            break;
        }
        RouteRequest request{area.grown(detour), startGates(toward), ends};
        addOwnParts(request);
        if (!m_job.surroundings.describe(request, m_connection.home, {m_leg.state, m_leg.state}, m_labels,
                                         legCrossingCost)) {
            m_job.limits.work -= 4 * std::ssize(request.tolls);
            break;
        }
        RouteGrid grid(request);
        if (Route found = grid.cheapest(); found.cost < best.cost) {
            best = std::move(found);
        }
        m_job.limits.work -= grid.work();
        // Only a line that runs along another costs this much.
        if (best.cost < 10 * legCrossingCost + 2 * pixelCost * lengthOf(best.points)) {
            break;
        }
    }
    m_points.insert(m_points.end(), best.points.begin(), best.points.end());
    m_route.cost += best.points.empty() ? 0 : std::min(best.cost, costOfPlainLine);
    return !best.points.empty();
}

bool LegRouter::hopToward(const Rect& stop) {
    const auto wayLeft = [&] { return stop.nearestTo(start().centre()) - start().centre(); };
    if (const int length = manhattanDistance({}, wayLeft());
        length > m_job.limits.longestLine || length <= longestSingleSearch) {
        return length <= m_job.limits.longestLine;
    }
    bool goesLevel = std::abs(wayLeft().x) > std::abs(wayLeft().y);
    for (int hopsLeft = 2 * m_job.limits.longestLine / hopLength; hopsLeft > 0; --hopsLeft) {
        // It keeps to one axis while it can, which makes the fewest bends.
        const Point way = wayLeft();
        const auto isFar = [&](bool level) { return std::abs(level ? way.x : way.y) > 3 * hopLength / 2; };
        goesLevel = isFar(goesLevel) ? goesLevel : !goesLevel;
        if (!isFar(goesLevel)) {
            return true;
        }
        const Heading heading = headingOf({}, goesLevel ? Point{way.x, 0} : Point{0, way.y});
        const Point there = start().centre() + stepToward(heading, hopLength);
        const Point aside = goesLevel ? Point{0, 1000} : Point{1000, 0};
        const Gate across{Rect::between(there - aside, there + aside), opposite(heading),
                          goesLevel ? there.y : there.x, 0, 2};
        if (!extend(Rect::at(there, {}), stop, {across})) {
            return false;
        }
        // It may have come up against a state, where it could not turn.
        const int lastPiece = manhattanDistance(m_points.end()[-2], m_points.back());
        m_points.back() = m_points.back() - stepToward(heading, std::min(2 * labelMargin, lastPiece - 1));
    }
    return false;
}

int LegRouter::trunkAt(Point junction) const {
    for (const int line : m_found) {
        const std::vector<Point>& trunk = m_route.lines[line].points;
        if (m_legs[line].isArrow == m_leg.isArrow && trunk.front() != junction &&
            std::ranges::any_of(segmentsOf(trunk),
                                [&](const Rect& piece) { return piece.contains(junction); })) {
            return line;
        }
    }
    return -1;
}

void LegRouter::route() {
    const Rect& state = m_job.drawing.states[m_leg.state].box;
    const bool fromInside = m_job.meetsFromInside(m_transition, m_leg.state);
    const auto stopAt = [&](std::size_t number) {
        return number < m_bends.size() ? Rect::at(m_bends[number], {}) : state;
    };
    bool wasSearched = false;
    for (std::size_t number = 0; number <= m_bends.size(); ++number) {
        const bool isLast = number == m_bends.size();
        const Rect stop = stopAt(number);
        const auto ends = [&] {
            return isLast ? stateGates() : gatesIntoBend(stop.corner(), stopAt(number + 1));
        };
        if (m_job.limits.work > 0 && hopToward(stop) && extend(reachablePart(stop, start()), stop, ends())) {
            wasSearched = true;
        } else {
            std::ranges::copy(plainRoute(start(), stop, fromInside && isLast), std::back_inserter(m_points));
            m_route.cost += costOfPlainLine;
        }
    }
    m_line = {cornersOf(m_points), trunkAt(m_points.front()), !wasSearched};
}

} // namespace

void keepClearForBranches(RouteRequest& request, const Drawing& drawing, const std::vector<Leg>& legs) {
    constexpr int shortestBranch = 28;
    constexpr int rate = 6;
    for (std::size_t leg = 0; legs.size() > 2 && leg < std::min(legs.size(), mostTrunks); ++leg) {
        const Rect kept = drawing.states[legs[leg].state].box.grown(shortestBranch);
        if (!drawing.states[legs[leg].state].isContainer && kept.overlaps(request.window)) {
            request.tolls.push_back({kept.grown(-1), Toll::Travel, rate});
            request.addLanesAround(kept);
        }
    }
}

void addLegs(RoutingJob& job, int transition, EdgeRoute& route, Labels labels) {
    const std::vector<Leg> legs = legsOf(job.drawing, transition);
    route.lines.resize(legs.size());
    std::vector<int> found;
    std::vector<std::pair<int, int>> wanted;
    for (int leg = 0; leg < std::ssize(legs); ++leg) {
        if (route.lines[leg].points.empty()) {
            wanted.emplace_back(distanceBetween(route.boxes.front(), job.drawing.states[legs[leg].state].box),
                                leg);
        } else {
            found.push_back(leg);
        }
    }
    // Of two, the shorter gets the straight way. Of more, the longest makes a trunk that the rest can join.
    std::ranges::sort(wanted);
    if (legs.size() > 2) {
        std::ranges::reverse(wanted);
    }
    // So does one that the designer has bent.
    std::stable_partition(wanted.begin(), wanted.end(), [&](const std::pair<int, int>& entry) {
        return !job.drawing.transitions[transition].lines[legs[entry.second].line].bends.empty();
    });
    for (const auto& [length, leg] : wanted) {
        LegRouter(job, transition, legs, route, found, leg, labels).route();
        if (!route.lines[leg].isPlain) {
            found.push_back(leg);
        }
        if (found.size() > mostTrunks) {
            found.erase(found.begin() + 2);
        }
    }
}

} // namespace statewick::inline drawings
