#include "core/drawing/routing/edge_router.h"

#include "core/drawing/label_placing.h"
#include "core/drawing/metrics.h"

#include <deque>

namespace statewick::inline drawings {
namespace {

/// Fewer crossings are not worth a wait. Only a large chart reaches the limit for all, which must be so, or
/// what one corner of a chart used up would change the routes in another.
constexpr std::int64_t polishingWork = 60'000'000;
/// In a tangle nothing helps much.
constexpr std::size_t mostCrossingsToPolish = 3;
constexpr std::int64_t untanglingWorkPerTransition = 150'000;
constexpr std::size_t mostRoutedTogether = 5;

} // namespace

bool EdgeRouter::hasWorkLeft() {
    m_job.limits.work = m_progress.isCancelled() ? 0 : m_job.limits.work - surroundings().takeWork();
    return m_job.limits.work > 0;
}

void EdgeRouter::put(int transition, EdgeRoute route) {
    surroundings().add(transition, route, isLoose(transition));
    m_routes[transition] = std::move(route);
}

/// With no lines yet.
EdgeRoute EdgeRouter::inReservedRoom(int transition) const {
    const TransitionShape& shape = m_drawing.transitions[transition];
    const Connection& connection = m_drawing.connections[transition];
    const bool isBackward = readsBackward(m_job.tree, connection, shape.reserved,
                                          [this](StateIndex end) { return m_drawing.states[end].box; });
    return {lineUp(connection, shape, shape.reserved, isBackward),
            shape.isPinned ? shape.wrapWidth : metrics::labelTextWidth};
}

std::optional<EdgeRoute> EdgeRouter::find(int transition, Labels labels) {
    std::optional<EdgeRoute> route;
    if (isLoose(transition)) {
        route = routeFreely(m_job, transition, labels);
    } else {
        route = inReservedRoom(transition);
        addLegs(m_job, transition, *route, labels);
    }
    if (route) {
        route->cost -= crossingCost * static_cast<int>(surroundings().crossedBy(transition, *route).size());
        if (labels == Labels::Yield) {
            route->cost -= costOfYieldingLabel * static_cast<int>(surroundings().labelsUnder(*route).size());
        }
    }
    return route;
}

/// The routes must be in the surroundings.
int EdgeRouter::costOf(const Routes& routes) const {
    int cost = 0;
    for (const auto& [transition, route] : routes) {
        cost += route.cost;
        for (const int other : m_job.surroundings.crossedBy(transition, route)) {
            const bool countsTwice = std::ranges::count(routes, other, &Routes::value_type::first) > 0;
            cost += countsTwice ? crossingCost / 2 : crossingCost;
        }
    }
    return cost;
}

/// Takes the transitions out and routes them again in this order, but leaves all as it was. If labels yield
/// to the first, the transitions of those that it covers are routed again too.
std::optional<EdgeRouter::Change> EdgeRouter::tryAgain(std::vector<int> transitions, Labels toFirst) {
    const auto isOwn = [this](int transition) { return m_routes.contains(transition); };
    if (!hasWorkLeft() || !std::ranges::all_of(transitions, isOwn)) {
        return std::nullopt;
    }
    std::ranges::for_each(transitions, std::bind_front(&EdgeRouter::lift, this));
    Routes routes;
    while (routes.size() < transitions.size() && transitions.size() <= mostRoutedTogether) {
        const int transition = transitions[routes.size()];
        const Labels labels = routes.empty() ? toFirst : Labels::Stand;
        surroundings().remove(transition);
        std::optional<EdgeRoute> route = find(transition, labels);
        if (!route) {
            break;
        }
        for (const int covered :
             labels == Labels::Yield ? surroundings().labelsUnder(*route) : std::vector<int>()) {
            transitions.push_back(covered);
            lift(covered);
        }
        surroundings().add(transition, *route, isLoose(transition));
        routes.emplace_back(transition, std::move(*route));
    }
    const bool isWhole = routes.size() == transitions.size() && hasWorkLeft();
    const int cost = isWhole ? costOf(routes) : 0;
    Routes present;
    for (const int transition : transitions) {
        surroundings().add(transition, m_routes[transition], isLoose(transition));
        present.emplace_back(transition, m_routes[transition]);
    }
    return isWhole ? std::optional(Change{std::move(routes), costOf(present) - cost}) : std::nullopt;
}

void EdgeRouter::apply(const Change& change) {
    for (const auto& [transition, route] : change.routes) {
        put(transition, route);
    }
}

void EdgeRouter::applyIfBetter(const std::optional<Change>& change) {
    if (change && change->gain > bendCost / 2) {
        apply(*change);
    }
}

/// Of two that cross, the later had no choice. So a transition is routed again ahead of each that it crosses.
void EdgeRouter::untangle(int transition) {
    const std::int64_t workAfter = m_job.limits.work - untanglingWorkPerTransition;
    const auto crossedNow = [&] { return surroundings().crossedBy(transition, m_routes[transition]); };
    std::vector<int> crossed = hasWorkLeft() ? crossedNow() : std::vector<int>();
    if (crossed.size() > mostCrossingsToPolish) {
        return;
    }
    std::ranges::sort(crossed);
    crossed.erase(std::unique(crossed.begin(), crossed.end()), crossed.end());
    for (const int other : crossed) {
        if (m_job.limits.work > workAfter && std::ranges::count(crossedNow(), other) > 0) {
            applyIfBetter(tryAgain({transition, other}, Labels::Stand));
        }
    }
}

/// What made a line bend may have moved since, or may be a label that could.
void EdgeRouter::straighten(int transition) {
    const EdgeRoute& route = m_routes[transition];
    if (route.spine.size() > 3 && hasWorkLeft() &&
        surroundings().crossedBy(transition, route).size() <= mostCrossingsToPolish) {
        applyIfBetter(tryAgain({transition}, Labels::Yield));
    }
}

void EdgeRouter::slideLabel(int transition) {
    const EdgeRoute& route = m_routes[transition];
    if (route.spine.empty() || surroundings().coveredBy(transition, route.labelArea()).empty()) {
        return;
    }
    surroundings().remove(transition);
    const Rect near = boundsOf(segmentsOf(route.spine)).grown(2 * metrics::cardTextWidth);
    const auto slide = [&](Labels labels) {
        return labelOnSpine(route.spine, {wrappingsOf(m_drawing.transitions[transition])},
                            surroundings().roomIn(m_drawing.connections[transition].home, near, labels),
                            blockedCost);
    };
    // Over another label if need be, which then has its turn to slide.
    std::optional<EdgeRoute> clear = slide(Labels::Stand);
    EdgeRoute slid = clear ? std::move(*clear) : slide(Labels::Yield).value_or(route);
    slid.cost = route.cost;
    put(transition, std::move(slid));
}

/// Either the transition goes another way, or what its label covers does.
void EdgeRouter::clearLabel(int transition) {
    const std::vector<int> covered = surroundings().coveredBy(transition, m_routes[transition].labelArea());
    if (covered.empty()) {
        return;
    }
    std::optional<Change> best = tryAgain({transition}, Labels::Stand);
    if (!best || best->gain < -bendCost) {
        std::optional<Change> others = tryAgain(covered, Labels::Stand);
        if (others && (!best || others->gain > best->gain)) {
            best = std::move(others);
        }
    }
    if (best) {
        apply(*best);
    } else {
        anchor(transition);
    }
}

std::vector<int> EdgeRouter::inTheWayOf(int transition, const Rect& room) {
    std::vector<int> covered = surroundings().coveredBy(transition, room);
    if (!surroundings().area().contains(room)) {
        std::ranges::copy_if(m_drawing.transitionsIn(room), std::back_inserter(covered), [&](int other) {
            return !m_drawing.transitions[other].isRows && !m_routes.contains(other) &&
                   std::ranges::count(covered, other) == 0;
        });
    }
    // With no time left, a line through a label is the lesser evil.
    std::erase_if(covered, [&](int other) {
        const Rect label =
            m_routes.contains(other) ? m_routes[other].labelArea() : m_drawing.transitions[other].labelArea();
        return !hasWorkLeft() && !(isLoose(other) && label.overlaps(room));
    });
    return covered;
}

/// The last resort, which cannot fail, since no two labels have the same reserved room.
void EdgeRouter::anchor(int transition) {
    std::deque<int> displaced{transition};
    const auto takeReservedRoom = [&](int taker) {
        m_anchored.insert(taker);
        const Rect room = m_drawing.transitions[taker].reserved;
        for (const int other : inTheWayOf(taker, room)) {
            if (!m_routes.contains(other)) {
                m_madeWay.push_back(other);
            }
            m_routes[other] = {};
            lift(other);
            displaced.push_back(other);
        }
    };
    takeReservedRoom(transition);
    for (; !displaced.empty(); displaced.pop_front()) {
        const int next = displaced.front();
        surroundings().remove(next);
        std::optional<EdgeRoute> route = find(next, Labels::Stand);
        if (!route) {
            takeReservedRoom(next);
            route = find(next, Labels::Stand);
        }
        put(next, std::move(route).value_or(EdgeRoute()));
    }
}

std::vector<int> EdgeRouter::route(const std::vector<int>& order) {
    std::vector<int> loose;
    for (const int transition : order) {
        if (isLoose(transition)) {
            loose.push_back(transition);
        } else {
            lift(transition);
        }
    }
    // Half is kept for clearing the labels.
    const std::int64_t kept = loose.empty() ? 0 : m_job.limits.work / 2;
    m_job.limits.work -= kept;
    std::vector<int> homeless;
    for (const int transition : order) {
        hasWorkLeft();
        surroundings().remove(transition);
        if (std::optional<EdgeRoute> route = find(transition, Labels::Yield)) {
            put(transition, std::move(*route));
        } else {
            homeless.push_back(transition);
            m_routes[transition] = {};
        }
        m_progress.advance();
    }
    m_job.limits.work = std::max<std::int64_t>(m_job.limits.work, 0) + kept;
    std::erase_if(loose, [&](int transition) { return m_routes[transition].boxes.empty(); });
    for (int round = 0; round < 2; ++round) {
        std::ranges::for_each(loose, std::bind_front(&EdgeRouter::slideLabel, this));
    }
    for (const int transition : loose) {
        if (isLoose(transition)) {
            clearLabel(transition);
        }
    }
    const std::int64_t spared = std::max<std::int64_t>(m_job.limits.work - polishingWork, 0);
    m_job.limits.work -= spared;
    std::ranges::for_each(loose, std::bind_front(&EdgeRouter::untangle, this));
    std::ranges::for_each(loose, std::bind_front(&EdgeRouter::straighten, this));
    m_job.limits.work += spared;
    std::ranges::for_each(homeless, std::bind_front(&EdgeRouter::anchor, this));
    for (const auto& [transition, route] : m_routes) {
        drawRoute(route, m_drawing, transition);
    }
    return std::move(m_madeWay);
}

} // namespace statewick::inline drawings
