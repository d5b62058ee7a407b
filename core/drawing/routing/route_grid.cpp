#include "core/drawing/routing/route_grid.h"

#include <tuple>

namespace statewick::inline drawings {
namespace {

/// A round allows two more straight pieces.
constexpr int usualRounds = 3;
constexpr int mostRounds = 12;
constexpr int closestLanes = 4;
constexpr int mostLanes = 110;
constexpr int widestGapWithNoLane = 44;

constexpr int indexOf(Heading heading) {
    return static_cast<int>(heading);
}

int plusToll(int cost, int rate, int length) {
    return static_cast<int>(std::min<std::int64_t>(cost + std::int64_t{rate} * length, blockedCost));
}

/// The coordinates on one axis that the gates cannot do without.
std::vector<int> gateLanes(const RouteRequest& request, bool ofColumns) {
    std::vector<int> lanes;
    for (const std::vector<Gate>* gates : {&request.starts, &request.ends}) {
        for (const Gate& gate : *gates) {
            const Point best = gate.span.nearestTo({gate.best, gate.best});
            lanes.push_back(ofColumns ? best.x : best.y);
        }
    }
    return lanes;
}

/// Whether a route comes back to within a lane of itself.
bool touchesItself(const std::vector<Point>& points) {
    for (std::size_t later = 3; later < points.size(); ++later) {
        const Rect lane = Rect::between(points[later - 1], points[later]).grown(laneWidth - 1);
        for (std::size_t earlier = 1; earlier + 1 < later; ++earlier) {
            const bool isJog = earlier + 2 == later && headingOf(points[earlier - 1], points[earlier]) ==
                                                           headingOf(points[later - 1], points[later]);
            if (!isJog && lane.overlaps(Rect::between(points[earlier - 1], points[earlier]))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

RouteGrid::Axis::Axis(int first, int last, const std::vector<int>& needed, const std::vector<int>& wished) {
    enum Mark : std::uint8_t { Free, Near, Lane };
    const int length = last - first;
    const int spacing = std::max(closestLanes, length / mostLanes);
    std::vector<Mark> marks(length + 1, Free);
    const auto add = [&](int at, bool isNeeded) {
        if (at >= 0 && at <= length && (isNeeded || marks[at] == Free)) {
            for (int near = std::max(at - spacing + 1, 0); near < std::min(at + spacing, length + 1);
                 ++near) {
                marks[near] = std::max(marks[near], near == at ? Lane : Near);
            }
        }
    };
    for (const int value : needed) {
        add(value - first, true);
    }
    for (const int value : wished) {
        add(value - first, false);
    }
    add(0, true);
    add(length, true);
    for (int at = 0; at <= length; ++at) {
        if (marks[at] != Lane) {
            continue;
        }
        // The middle of an open stretch is a good place for a bend.
        if (!m_values.empty() && first + at - m_values.back() > widestGapWithNoLane) {
            m_values.push_back(m_values.back() + (first + at - m_values.back()) / 2);
        }
        m_values.push_back(first + at);
    }
    m_firstFrom.reserve(length + 2);
    for (int index = 0; index < size(); ++index) {
        m_firstFrom.resize(m_values[index] - first + 1, index);
    }
    m_firstFrom.push_back(size());
}

RouteGrid::RouteGrid(const RouteRequest& request)
    : m_request(request),
      m_columns(request.window.left, request.window.right, gateLanes(request, true), request.columns),
      m_rows(request.window.top, request.window.bottom, gateLanes(request, false), request.rows),
      m_level(static_cast<std::size_t>(m_columns.size()) * m_rows.size()), m_upright(m_level.size()),
      m_turn(m_level.size(), bendCost) {
    for (int row = 0, node = 0; row < m_rows.size(); ++row) {
        const int down = row + 1 < m_rows.size() ? (m_rows[row + 1] - m_rows[row]) * pixelCost : 0;
        for (int column = 0; column < m_columns.size(); ++column, ++node) {
            m_upright[node] = down;
            m_level[node] =
                column + 1 < m_columns.size() ? (m_columns[column + 1] - m_columns[column]) * pixelCost : 0;
        }
    }
    for (const Toll& toll : request.tolls) {
        charge(toll);
    }
    m_work = static_cast<int>(2 * m_level.size() + 4 * request.tolls.size()) + request.window.width() +
             request.window.height();
}

void RouteGrid::charge(const Toll& toll) {
    const Rect& area = toll.area;
    if (!area.overlaps(m_request.window.grown(1))) {
        return;
    }
    const int width = m_columns.size();
    const Rect within{m_columns.firstFrom(area.left), m_rows.firstFrom(area.top),
                      m_columns.firstFrom(area.right + 1), m_rows.firstFrom(area.bottom + 1)};
    for (int column = std::max(within.left - 1, 0);
         (toll.on & Toll::Level) != 0 && column < std::min(within.right, width - 1); ++column) {
        const int length =
            std::min(m_columns[column + 1], area.right) - std::max(m_columns[column], area.left);
        for (int row = within.top; row < within.bottom; ++row) {
            m_level[row * width + column] = plusToll(m_level[row * width + column], toll.rate, length);
        }
    }
    for (int row = std::max(within.top - 1, 0);
         (toll.on & Toll::Upright) != 0 && row < std::min(within.bottom, m_rows.size() - 1); ++row) {
        const int length = std::min(m_rows[row + 1], area.bottom) - std::max(m_rows[row], area.top);
        for (int column = within.left; column < within.right; ++column) {
            m_upright[row * width + column] = plusToll(m_upright[row * width + column], toll.rate, length);
        }
    }
    for (int row = within.top; toll.on == Toll::Bends && row < within.bottom; ++row) {
        for (int column = within.left; column < within.right; ++column) {
            m_turn[row * width + column] += toll.rate;
        }
    }
}

int RouteGrid::neighbour(int node, Heading heading) const {
    const Point at = Point{node % m_columns.size(), node / m_columns.size()} + stepToward(heading, 1);
    return Rect{0, 0, m_columns.size() - 1, m_rows.size() - 1}.contains(at) ? at.y * m_columns.size() + at.x
                                                                            : -1;
}

template <class Visit>
void RouteGrid::forNodesOf(const std::vector<Gate>& gates, Visit visit) const {
    for (const Gate& gate : gates) {
        if (!gate.span.overlaps(m_request.window.grown(1))) {
            continue;
        }
        const Rect& span = gate.span;
        for (int row = m_rows.firstFrom(span.top); row < m_rows.firstFrom(span.bottom + 1); ++row) {
            for (int column = m_columns.firstFrom(span.left); column < m_columns.firstFrom(span.right + 1);
                 ++column) {
                visit(row * m_columns.size() + column, gate.heading,
                      gate.costAt(isHorizontal(gate.heading) ? m_rows[row] : m_columns[column]));
            }
        }
    }
}

bool RouteGrid::sweepRows(Field& field) const {
    const int width = m_columns.size();
    int gains = 0;
    for (int first = 0; first < std::ssize(m_level); first += width) {
        int* const right = &field[indexOf(Heading::Right)][first];
        int* const left = &field[indexOf(Heading::Left)][first];
        const int* const down = &field[indexOf(Heading::Down)][first];
        const int* const up = &field[indexOf(Heading::Up)][first];
        const int* const step = &m_level[first];
        const int* const turn = &m_turn[first];
        int forth = right[0];
        int back = left[width - 1];
        for (int from = 0, last = width - 1; last > 0; ++from, --last) {
            forth = std::min(std::min(forth, std::min(down[from], up[from]) + turn[from]) + step[from],
                             right[from + 1]);
            back = std::min(std::min(back, std::min(down[last], up[last]) + turn[last]) + step[last - 1],
                            left[last - 1]);
            gains |= (forth ^ right[from + 1]) | (back ^ left[last - 1]);
            right[from + 1] = forth;
            left[last - 1] = back;
        }
    }
    return gains != 0;
}

bool RouteGrid::sweepColumns(Field& field) const {
    const int width = m_columns.size();
    const int* const right = field[indexOf(Heading::Right)].data();
    const int* const left = field[indexOf(Heading::Left)].data();
    int* const down = field[indexOf(Heading::Down)].data();
    int* const up = field[indexOf(Heading::Up)].data();
    const int* const step = m_upright.data();
    const int* const turn = m_turn.data();
    int gains = 0;
    for (int from = 0, last = static_cast<int>(m_level.size()) - 1; last >= width; ++from, --last) {
        const int forth =
            std::min(std::min(down[from], std::min(right[from], left[from]) + turn[from]) + step[from],
                     down[from + width]);
        const int back =
            std::min(std::min(up[last], std::min(right[last], left[last]) + turn[last]) + step[last - width],
                     up[last - width]);
        gains |= (forth ^ down[from + width]) | (back ^ up[last - width]);
        down[from + width] = forth;
        up[last - width] = back;
    }
    return gains != 0;
}

RouteGrid::Field RouteGrid::spread(const std::vector<Gate>& from, const std::vector<Gate>& to) {
    Field field;
    for (std::vector<int>& costs : field) {
        costs.assign(m_level.size(), blockedCost);
    }
    // One step out, so that no route turns in its gate.
    forNodesOf(from, [&](int node, Heading heading, int cost) {
        if (const int next = neighbour(node, heading); next >= 0) {
            int& known = field[indexOf(heading)][next];
            known = std::min(known, cost + stepCost(node, next, heading));
        }
    });
    sweepColumns(field);
    for (int round = 1; round <= mostRounds; ++round) {
        m_work += static_cast<int>(m_level.size());
        const bool gainsInRows = sweepRows(field);
        const bool gains = sweepColumns(field) || gainsInRows;
        if (!gains || (round >= usualRounds && cheapestArrival(field, to).cost < blockedCost)) {
            break;
        }
    }
    return field;
}

RouteGrid::Arrival RouteGrid::cheapestArrival(const Field& field, const std::vector<Gate>& gates) const {
    Arrival best;
    forNodesOf(gates, [&](int node, Heading outward, int cost) {
        if (const int total = cost + field[indexOf(opposite(outward))][node]; total < best.cost) {
            best = {total, node, opposite(outward)};
        }
    });
    return best;
}

std::vector<Point> RouteGrid::traceBack(const Field& field, int node, Heading heading) const {
    std::vector<Point> points;
    for (;;) {
        const int before = neighbour(node, opposite(heading));
        const int spent = field[indexOf(heading)][node] - stepCost(node, before, heading);
        node = before;
        if (field[indexOf(heading)][node] <= spent) {
            continue;
        }
        points.push_back(pointOf(node));
        const Heading one = headings[(indexOf(heading) + 1) % 4];
        heading = field[indexOf(one)][node] <= field[indexOf(opposite(one))][node] ? one : opposite(one);
        if (field[indexOf(heading)][node] + m_turn[node] > spent) {
            return points;
        }
    }
}

Route RouteGrid::cheapest() {
    const Field field = spread(m_request.starts, m_request.ends);
    const Arrival arrival = cheapestArrival(field, m_request.ends);
    if (arrival.cost >= blockedCost) {
        return {};
    }
    Route route{traceBack(field, arrival.node, arrival.heading), arrival.cost};
    std::ranges::reverse(route.points);
    route.points.push_back(pointOf(arrival.node));
    return route;
}

void RouteGrid::offerRoutes(const std::function<bool(const Route&)>& wantsMore) {
    const Field forth = spread(m_request.starts, m_request.ends);
    if (cheapestArrival(forth, m_request.ends).cost >= blockedCost) {
        return;
    }
    const Field back = spread(m_request.ends, m_request.starts);
    std::vector<Arrival> passes;
    for (const Heading heading : headings) {
        const int* const before = forth[indexOf(heading)].data();
        const int* const after = back[indexOf(opposite(heading))].data();
        const bool isLevel = isHorizontal(heading);
        const int stride = isLevel ? 1 : m_columns.size();
        for (int lane = 0; lane < (isLevel ? m_rows : m_columns).size(); ++lane) {
            Arrival& best = passes.emplace_back();
            int node = isLevel ? lane * m_columns.size() : lane;
            for (int left = (isLevel ? m_columns : m_rows).size(); left > 0; --left, node += stride) {
                if (before[node] + after[node] < best.cost) {
                    best = {before[node] + after[node], node, heading};
                }
            }
        }
    }
    m_work += static_cast<int>(m_level.size());
    // Of equals, the one through the middle looks best.
    const auto rank = [this](const Arrival& pass) {
        const Point off = pointOf(pass.node) - m_request.window.centre();
        return std::tuple(pass.cost, std::abs(isHorizontal(pass.heading) ? off.y : off.x), pass.node,
                          pass.heading);
    };
    std::erase_if(passes, [](const Arrival& pass) { return pass.cost >= blockedCost; });
    std::ranges::sort(passes, {}, rank);
    std::vector<std::vector<Point>> offered;
    for (const Arrival& pass : passes) {
        Route route{traceBack(forth, pass.node, pass.heading), pass.cost};
        std::ranges::reverse(route.points);
        std::ranges::copy(traceBack(back, pass.node, opposite(pass.heading)),
                          std::back_inserter(route.points));
        m_work += m_columns.size() + m_rows.size();
        if (std::ranges::find(offered, route.points) != offered.end() || touchesItself(route.points)) {
            continue;
        }
        if (!wantsMore(route)) {
            return;
        }
        offered.push_back(std::move(route.points));
    }
}

int costOfRoute(const std::vector<Point>& points, const std::vector<Toll>& tolls) {
    int cost = 0;
    for (std::size_t end = 1; end < points.size(); ++end) {
        const Rect piece = Rect::between(points[end - 1], points[end]);
        const Toll::On way = piece.height() == 0 ? Toll::Level : Toll::Upright;
        cost = plusToll(cost + (end > 1 ? bendCost : 0), pixelCost, piece.width() + piece.height());
        for (const Toll& toll : tolls) {
            if ((toll.on & way) != 0 && toll.area.grown(1).overlaps(piece)) {
                const Rect inside = piece.clippedTo(toll.area);
                cost = plusToll(cost, toll.rate, inside.width() + inside.height());
            } else if (toll.on == Toll::Bends && end > 1 && toll.area.contains(points[end - 1])) {
                cost += toll.rate;
            }
        }
    }
    return cost;
}

} // namespace statewick::inline drawings
