#include "core/drawing/routing/route_grid.h"

#include <algorithm>
#include <limits>
#include <queue>

namespace statewick::inline drawings {
namespace {

// Costs are in tenths of a pixel of plain line.
constexpr int plainRate = 10;
constexpr int trunkRate = 4;
constexpr int marginRate = 25;
constexpr int crowdedRate = 120;
constexpr int blockedRate = 5000;
constexpr int bendCost = 320;
constexpr int tightBendCost = 500;
constexpr int crossingCost = 450;
constexpr int laneWidth = 9;

/// How often a route that is going one way must turn, to get to a point that far off.
int leastBends(Heading heading, Point way) {
    const int direction = heading == Heading::Right || heading == Heading::Down ? 1 : -1;
    const int ahead = direction * (isHorizontal(heading) ? way.x : way.y);
    if (ahead < 0) {
        return 2;
    }
    return (isHorizontal(heading) ? way.y : way.x) == 0 ? 0 : 1;
}

/// The coordinates on one axis at which a route may turn.
class GridAxis {
public:
    GridAxis(int first, int last) : m_values{first, last} {}

    void add(int value) {
        if (value > m_values[0] && value < m_values[1]) {
            m_values.push_back(value);
        }
    }
    void finish() {
        std::ranges::sort(m_values);
        m_values.erase(std::unique(m_values.begin(), m_values.end()), m_values.end());
    }

    int size() const { return static_cast<int>(m_values.size()); }
    int operator[](int index) const { return m_values[index]; }
    int firstFrom(int value) const { return std::ranges::lower_bound(m_values, value) - m_values.begin(); }

private:
    std::vector<int> m_values;
};

class RouteGrid {
public:
    explicit RouteGrid(const RouteRequest& request)
        : m_request(request), m_columns(request.window.left, request.window.right),
          m_rows(request.window.top, request.window.bottom) {
        chooseLines();
        m_nodes.reserve(static_cast<std::size_t>(m_columns.size()) * m_rows.size());
        for (int row = 0; row < m_rows.size(); ++row) {
            for (int column = 0; column < m_columns.size(); ++column) {
                m_nodes.push_back({{m_columns[column], m_rows[row]}});
            }
        }
        weigh();
    }

    Route search();

private:
    /// Index 0 of each pair is for going right, and 1 for going down.
    struct Node {
        Point point;
        std::array<int, 2> rate{plainRate, plainRate};
        std::array<int, 2> toll{};
        bool isTight = false;
    };

    /// A node and the heading that it is reached with, as one number.
    using Visit = int;

    void chooseLines();
    void weigh();
    template <class Change>
    void forSteps(const Rect& area, bool level, Change change);
    Point pointOf(int node) const { return m_nodes[node].point; }
    Visit visitOf(const Port& port) const;
    int neighbour(int node, Heading heading) const;
    Route trace(Visit last, const std::vector<Visit>& cameFrom) const;

    const RouteRequest& m_request;
    GridAxis m_columns;
    GridAxis m_rows;
    std::vector<Node> m_nodes;
};

void RouteGrid::chooseLines() {
    const auto addSides = [&](const Rect& rect) {
        m_columns.add(rect.left);
        m_columns.add(rect.right);
        m_rows.add(rect.top);
        m_rows.add(rect.bottom);
    };
    for (const Obstacle& obstacle : m_request.obstacles) {
        addSides(obstacle.box.grown(obstacle.margin));
    }
    for (const Rect& line : m_request.lines) {
        GridAxis& axis = line.height() == 0 ? m_rows : m_columns;
        const int at = line.height() == 0 ? line.top : line.left;
        axis.add(at - laneWidth);
        axis.add(at + laneWidth);
    }
    std::ranges::for_each(m_request.trunks, addSides);
    for (const std::vector<Port>* ports : {&m_request.starts, &m_request.ends}) {
        for (const Port& port : *ports) {
            addSides(Rect::at(port.point, {}));
        }
    }
    m_columns.finish();
    m_rows.finish();
}

/// Calls `change` on each node whose horizontal, or vertical, step to the next runs in `area` or along its
/// border.
template <class Change>
void RouteGrid::forSteps(const Rect& area, bool level, Change change) {
    const int firstColumn = level ? m_columns.firstFrom(area.left + 1) - 1 : m_columns.firstFrom(area.left);
    const int firstRow = level ? m_rows.firstFrom(area.top) : m_rows.firstFrom(area.top + 1) - 1;
    const int endColumn = m_columns.firstFrom(area.right + (level ? 0 : 1));
    const int endRow = m_rows.firstFrom(area.bottom + (level ? 1 : 0));
    for (int row = std::max(firstRow, 0); row < endRow; ++row) {
        for (int column = std::max(firstColumn, 0); column < endColumn; ++column) {
            change(m_nodes[row * m_columns.size() + column]);
        }
    }
}

void RouteGrid::weigh() {
    const auto raise = [&](const Rect& area, bool level, int rate) {
        forSteps(area, level, [&](Node& node) { node.rate[!level] = std::max(node.rate[!level], rate); });
    };
    for (const Rect& line : m_request.lines) {
        const bool level = line.height() == 0;
        raise(line.grown(laneWidth - 2), level, plainRate + 2);
        const Point side = level ? Point{0, laneWidth - 2} : Point{laneWidth - 2, 0};
        raise(line.moved(side).united(line.moved(Point() - side)), level, crowdedRate);
        const Rect crossed = line.united(line.moved(level ? Point{0, 1} : Point{1, 0}));
        forSteps(crossed, !level, [&](Node& node) { node.toll[level] += crossingCost; });
    }
    for (const Obstacle& obstacle : m_request.obstacles) {
        const Rect near = obstacle.box.grown(obstacle.margin - 1);
        for (const bool level : {true, false}) {
            raise(near, level, marginRate);
            raise(obstacle.box, level, blockedRate);
        }
        forSteps(near, true, [&](Node& node) { node.isTight = node.isTight || near.contains(node.point); });
    }
    for (const Rect& trunk : m_request.trunks) {
        const bool level = trunk.height() == 0;
        forSteps(trunk, level, [&](Node& node) {
            node.rate[!level] = node.rate[!level] == blockedRate ? blockedRate : trunkRate;
            node.toll[!level] = 0;
        });
    }
}

RouteGrid::Visit RouteGrid::visitOf(const Port& port) const {
    const int node = m_rows.firstFrom(port.point.y) * m_columns.size() + m_columns.firstFrom(port.point.x);
    return node * 4 + static_cast<int>(port.heading);
}

int RouteGrid::neighbour(int node, Heading heading) const {
    const Point point = pointOf(node);
    const Rect& window = m_request.window;
    switch (heading) {
    case Heading::Right:
        return point.x < window.right ? node + 1 : -1;
    case Heading::Down:
        return point.y < window.bottom ? node + m_columns.size() : -1;
    case Heading::Left:
        return point.x > window.left ? node - 1 : -1;
    case Heading::Up:
        break;
    }
    return point.y > window.top ? node - m_columns.size() : -1;
}

Route RouteGrid::search() {
    using Cost = std::int64_t;
    constexpr Cost unreached = std::numeric_limits<Cost>::max();
    std::vector<Cost> costs(m_nodes.size() * 4, unreached);
    std::vector<Visit> cameFrom(costs.size(), -1);
    std::vector<int> endCosts(costs.size(), -1);
    Rect goal = Rect::at(m_request.ends.front().point, {});
    for (const Port& port : m_request.ends) {
        int& endCost = endCosts[visitOf(port)];
        endCost = endCost < 0 ? port.cost * plainRate : std::min(endCost, port.cost * plainRate);
        goal = goal.united(Rect::at(port.point, {}));
    }
    const int leastRate = m_request.trunks.empty() ? plainRate : trunkRate;
    const auto estimate = [&](Visit visit) {
        const Point point = pointOf(visit / 4);
        const Point way = goal.nearestTo(point) - point;
        return costs[visit] + Cost{manhattanDistance({}, way)} * leastRate +
               Cost{leastBends(headings[visit % 4], way)} * bendCost;
    };
    std::priority_queue<std::pair<Cost, Visit>, std::vector<std::pair<Cost, Visit>>, std::greater<>> open;
    const auto reach = [&](Visit visit, Cost cost, Visit from) {
        if (cost < costs[visit]) {
            costs[visit] = cost;
            cameFrom[visit] = from;
            open.emplace(estimate(visit), visit);
        }
    };
    for (const Port& port : m_request.starts) {
        reach(visitOf(port), Cost{port.cost} * plainRate, -1);
    }
    std::pair<Cost, Visit> best{unreached, -1};
    int steps = 0;
    for (; !open.empty() && open.top().first < best.first; ++steps) {
        const auto [promise, visit] = open.top();
        open.pop();
        if (promise != estimate(visit)) {
            continue;
        }
        const bool hasLeftStart = cameFrom[visit] >= 0;
        if (endCosts[visit] >= 0 && hasLeftStart) {
            best = std::min(best, {costs[visit] + endCosts[visit], visit});
        }
        const int node = visit / 4;
        for (const Heading heading : headings) {
            const int next = neighbour(node, heading);
            const bool turns = heading != headings[visit % 4];
            if (next < 0 || heading == opposite(headings[visit % 4]) || (turns && !hasLeftStart)) {
                continue;
            }
            const Node& step = m_nodes[std::min(node, next)];
            const Cost length = manhattanDistance(pointOf(node), pointOf(next));
            const int turning = turns ? bendCost + (m_nodes[node].isTight ? tightBendCost : 0) : 0;
            reach(next * 4 + static_cast<int>(heading),
                  costs[visit] + length * step.rate[!isHorizontal(heading)] +
                      step.toll[!isHorizontal(heading)] + turning,
                  visit);
        }
    }
    Route route = trace(best.second, cameFrom);
    route.work = steps + static_cast<int>(m_nodes.size() / 4);
    return route;
}

Route RouteGrid::trace(Visit last, const std::vector<Visit>& cameFrom) const {
    Route route;
    for (Visit visit = last, later = -1; visit >= 0; later = visit, visit = cameFrom[visit]) {
        if (later < 0 || cameFrom[visit] < 0 || later % 4 != visit % 4) {
            route.points.push_back(pointOf(visit / 4));
        }
        if (later >= 0) {
            const Node& step = m_nodes[std::min(visit, later) / 4];
            route.isBlocked = route.isBlocked || step.rate[!isHorizontal(headings[later % 4])] == blockedRate;
        }
    }
    std::ranges::reverse(route.points);
    return route;
}

} // namespace

Route findRoute(const RouteRequest& request) {
    const auto isOutside = [&](const Port& port) { return !request.window.contains(port.point); };
    RouteRequest inWindow = request;
    std::erase_if(inWindow.starts, isOutside);
    std::erase_if(inWindow.ends, isOutside);
    return inWindow.starts.empty() || inWindow.ends.empty() ? Route() : RouteGrid(inWindow).search();
}

} // namespace statewick::inline drawings
