#include "core/drawing/routing/gates.h"
#include "core/drawing/routing/route_grid.h"
#include "core/drawing/routing/routing_job.h"

namespace statewick::inline drawings {
namespace {

/// Of the routes that a grid offers, how many are tried with the label: in all, and after one that has room.
constexpr int mostRoutesTried = 60;
constexpr int mostRoutesAfterAFit = 10;
constexpr int fairDetourPercent = 46;
constexpr int shortDetour = 70;
constexpr int detourRoundAnEdge = 130;
constexpr int detourRoundAState = 260;
constexpr int mostOutOfLine = 100;
constexpr int costOfDetourPixel = 200;
constexpr int workOfTryingALabel = 500;

/// Past this, a line is worse than the crossings that it avoids.
int longestFairWay(const RoutingJob& job, std::array<StateIndex, 2> ends, bool hasCompany) {
    const Rect& from = job.drawing.states[ends[0]].box;
    const Rect& to = job.drawing.states[ends[1]].box;
    const int shortest = distanceBetween(from, to);
    const Point onTarget = to.nearestTo(from.centre());
    const Rect gap = Rect::between(onTarget, from.nearestTo(onTarget));
    // Only states that are about in line have so few short ways that another state can block them.
    const bool isBlocked =
        std::min(gap.width(), gap.height()) < mostOutOfLine &&
        std::ranges::any_of(job.drawing.statesIn(gap.grown(laneWidth)), [&](StateIndex state) {
            return !job.tree.isAtOrInside(ends[0], state) && !job.tree.isAtOrInside(ends[1], state) &&
                   job.tree.parent(state) == job.tree.commonAncestor(ends[0], ends[1]);
        });
    return shortest +
           std::max(shortest * fairDetourPercent / 100, hasCompany ? detourRoundAnEdge : shortDetour) +
           (isBlocked ? detourRoundAState : 0);
}

/// What a grid cannot see, one step at a time: that a line wiggles, or is too long as a whole.
int costOfShape(const std::vector<Point>& points, int longestFair) {
    constexpr int plainBends = 2;
    constexpr int shortestJog = 14;
    int cost = costOfDetourPixel * std::max(lengthOf(points) - longestFair, 0) +
               bendCost * std::max(static_cast<int>(points.size()) - 2 - plainBends, 0);
    for (std::size_t end = 2; end + 1 < points.size(); ++end) {
        cost += manhattanDistance(points[end - 1], points[end]) < shortestJog ? bendCost : 0;
    }
    return cost;
}

std::optional<EdgeRoute> searchWithLabel(const RouteRequest& request, int longestFair, const LabelWish& wish,
                                         const LabelRoom& room, RoutingLimits& limits) {
    RouteGrid grid(request);
    std::optional<EdgeRoute> found;
    int triesLeft = mostRoutesTried;
    grid.offerRoutes([&](const Route& route) {
        const int leastCost = found ? found->cost : blockedCost;
        const int cost = route.cost + costOfShape(route.points, longestFair);
        if (cost < leastCost) {
            limits.work -= workOfTryingALabel;
            if (std::optional<EdgeRoute> labelled =
                    labelOnSpine(route.points, wish, room, leastCost - cost)) {
                const bool isAwkward = cost > route.cost + bendCost;
                triesLeft = isAwkward ? triesLeft : std::min(triesLeft, mostRoutesAfterAFit);
                found = std::move(labelled);
                found->cost += cost;
            }
            --triesLeft;
        }
        return triesLeft > 0 && route.cost < leastCost;
    });
    limits.work -= grid.work();
    return found;
}

/// The line between two of a transition's ends, with the label on it.
std::optional<EdgeRoute> routeSpine(RoutingJob& job, int transition, std::array<StateIndex, 2> ends,
                                    const LabelWish& wish, Labels labels) {
    const Connection& connection = job.drawing.connections[transition];
    const std::array boxes{job.drawing.states[ends[0]].box, job.drawing.states[ends[1]].box};
    const int shortest = distanceBetween(boxes[0], boxes[1]);
    if (shortest > std::min(longestSingleSearch, job.limits.longestLine)) {
        return std::nullopt;
    }
    const Rect inside = job.surroundings.insideOf(connection.home);
    const Size label = wish.wrappings.front().size;
    const auto gatesOf = [&](std::size_t end) {
        return job.meetsFromInside(transition, ends[end])
                   ? gatesInside(inside, boxes[1 - end])
                   : gatesToward(boxes[end], boxes[1 - end], {connection.lane, connection.laneCount, label});
    };
    const Rect area = reachablePart(boxes[0], boxes[1]).united(reachablePart(boxes[1], boxes[0]));
    // As for its other lines, or the best spine would be whichever leaves the crossings to them.
    const int costOfCrossing = wish.gathers || wish.forks ? legCrossingCost : crossingCost;
    const int longestFair = longestFairWay(job, ends, connection.laneCount > 1);
    const std::vector<Leg> legs = legsOf(job.drawing, transition);
    std::optional<EdgeRoute> best;
    for (const int detour : {std::clamp(shortest / 4, 110, 300), 310, 700}) {
        if (detour > job.limits.widestDetour || job.limits.work <= 0) {
            break;
        }
        RouteRequest request{area.grown(detour).clippedTo(inside), gatesOf(0), gatesOf(1)};
        for (const Gate& gate : request.starts) {
            request.addLanesAround(gate.span);
        }
        for (const Gate& gate : request.ends) {
            request.addLanesAround(gate.span);
        }
        keepClearForBranches(request, job.drawing, legs);
        if (!job.surroundings.describe(request, connection.home, ends, labels, costOfCrossing)) {
            job.limits.work -= 4 * std::ssize(request.tolls);
            break;
        }
        // Where a line passes its ends with room for its label.
        for (const Rect& box : boxes) {
            request.addLanesAround(
                box.grown(labelMargin)
                    .united(Rect::around(box.centre(), {box.width() + label.width + 4 * labelMargin,
                                                        box.height() + label.height + 4 * labelMargin})));
        }
        const LabelRoom room = job.surroundings.roomIn(
            connection.home, request.window.grown(2 * std::max(label.width, label.height)), labels);
        if (std::optional<EdgeRoute> found = searchWithLabel(request, longestFair, wish, room, job.limits);
            found && (!best || found->cost < best->cost)) {
            best = std::move(found);
        }
        const bool isFair = best && best->cost < pixelCost * (2 * shortest + 4 * detour) + 4 * crossingCost;
        if (isFair || request.window == inside) {
            break;
        }
    }
    return best;
}

/// The pairs of a source and a target that are worth trying as the spine: the nearest, and the farthest.
std::vector<std::array<int, 2>> spinesOf(const Drawing& drawing, const std::vector<Leg>& legs) {
    const auto firstSource = std::ranges::find(legs, false, &Leg::isArrow);
    std::vector<std::pair<int, int>> sources;
    for (auto leg = firstSource; leg != legs.end() && firstSource != legs.begin(); ++leg) {
        if (leg->state != legs.front().state) {
            sources.emplace_back(
                distanceBetween(drawing.states[leg->state].box, drawing.states[legs.front().state].box),
                leg - legs.begin());
        }
    }
    std::ranges::sort(sources);
    std::vector<std::array<int, 2>> spines;
    for (std::size_t number = 0; number < sources.size(); ++number) {
        if (number < 2 || number + 1 == sources.size()) {
            spines.push_back({sources[number].second, 0});
        }
    }
    return spines;
}

} // namespace

std::optional<EdgeRoute> routeFreely(RoutingJob& job, int transition, Labels labels) {
    const Connection& connection = job.drawing.connections[transition];
    const TransitionShape& shape = job.drawing.transitions[transition];
    const std::vector<Leg> legs = legsOf(job.drawing, transition);
    if (legs.empty() || job.limits.work <= 0) {
        return std::nullopt;
    }
    if (!shape.pills.empty() || connection.isLoop()) {
        std::optional<EdgeRoute> route = routeBeside(job, transition, legs.front().state, labels);
        if (route) {
            addLegs(job, transition, *route, labels);
        }
        return route;
    }
    const LabelWish wish{wrappingsOf(shape), connection.sources.size() > 1, connection.targets.size() > 1};
    std::optional<EdgeRoute> best;
    for (const auto [source, target] : spinesOf(job.drawing, legs)) {
        std::optional<EdgeRoute> route =
            routeSpine(job, transition, {legs[source].state, legs[target].state}, wish, labels);
        if (route && legs.size() > 2) {
            std::vector<EdgeRoute::Line> lines(legs.size());
            lines[target] = std::move(route->lines[0]);
            lines[source] = std::move(route->lines[1]);
            route->lines = std::move(lines);
            route->spine.clear();
            addLegs(job, transition, *route, labels);
        }
        if (route && (!best || route->cost < best->cost)) {
            best = std::move(route);
        }
    }
    return best;
}

} // namespace statewick::inline drawings
