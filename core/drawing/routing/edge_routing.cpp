#include "core/drawing/routing/edge_routing.h"

#include "core/drawing/metrics.h"
#include "core/drawing/routing/edge_router.h"
#include "core/drawing/routing/gates.h"

namespace statewick::inline drawings {
namespace {

constexpr RoutingLimits thoroughRouting{200'000'000, 40'000, 900};
constexpr std::int64_t extraWorkPerTransition = 40'000;
constexpr RoutingLimits quickRouting{900'000, longestSingleSearch, 200};
/// No more than the quick budget could pay for.
constexpr std::size_t mostQuickTransitions = 60;

/// The order in which transitions are routed. Short ones go first, and get the straight ways. Loops and pills
/// go last, to whichever side is left.
std::vector<int> inRoutingOrder(const Drawing& drawing, const std::vector<int>& transitions) {
    std::vector<std::pair<int, int>> order;
    for (const int transition : transitions) {
        const TransitionShape& shape = drawing.transitions[transition];
        const Connection& connection = drawing.connections[transition];
        const std::vector<Leg> legs = legsOf(drawing, transition);
        const Rect from =
            shape.isPinned || legs.empty() ? shape.labelArea() : drawing.states[legs.front().state].box;
        int length = 0;
        for (const Leg& leg : legs) {
            length += distanceBetween(from, drawing.states[leg.state].box) / (shape.isPinned ? 2 : 1);
        }
        const bool goesBeside = !shape.isPinned && (connection.isLoop() || !shape.pills.empty());
        order.emplace_back(goesBeside ? longestSingleSearch : length, transition);
    }
    std::ranges::sort(order);
    std::vector<int> sorted(order.size());
    std::ranges::transform(order, sorted.begin(), &std::pair<int, int>::second);
    return sorted;
}

/// Gives a transition the direct way, if it has a pinned label and no bends.
bool drawsPlainly(const StateTree& tree, Drawing& drawing, int transition) {
    TransitionShape& shape = drawing.transitions[transition];
    if (!shape.isPinned ||
        std::ranges::any_of(shape.lines, [](const LineShape& line) { return !line.bends.empty(); })) {
        return false;
    }
    for (const Leg& leg : legsOf(drawing, transition)) {
        std::vector<Point>& points = shape.lines[leg.line].points;
        points = plainRoute(shape.labels.front().box, drawing.states[leg.state].box,
                            tree.isAtOrInside(drawing.connections[transition].home, leg.state));
        if (!leg.isArrow) {
            std::ranges::reverse(points);
        }
    }
    drawing.measureTransition(transition);
    return true;
}

/// Where the first transitions of `order` can be searched for, as far as they are near each other.
Rect quickAreaFor(const Drawing& drawing, const std::vector<int>& order) {
    constexpr int largest = 4 * longestSingleSearch;
    Rect area = drawing.transitions[order.front()].reserved;
    for (std::size_t number = 0; number < std::min(order.size(), mostQuickTransitions); ++number) {
        const TransitionShape& shape = drawing.transitions[order[number]];
        for (const Leg& leg : legsOf(drawing, order[number])) {
            Rect wider = area.united(shape.reserved)
                             .united(reachablePart(drawing.states[leg.state].box, shape.reserved));
            for (const Point bend : shape.lines[leg.line].bends) {
                wider = wider.united(Rect::at(bend, {}));
            }
            area = wider.width() + wider.height() <= largest ? wider : area;
        }
    }
    return area.grown(quickRouting.widestDetour + metrics::cardTextWidth);
}

std::vector<int> routeAmongTheRest(const StateTree& tree, Drawing& drawing, const std::vector<int>& order,
                                   const Rect& area, RoutingLimits limits, WorkProgress& progress) {
    EdgeRouter router(tree, drawing, area, limits, progress);
    const std::unordered_set<int> isWanted(order.begin(), order.end());
    for (const int transition : drawing.transitionsIn(area)) {
        if (!drawing.transitions[transition].isRows && !isWanted.contains(transition)) {
            router.addRouted(transition);
        }
    }
    return router.route(order);
}

} // namespace

void routeEdges(const StateTree& tree, Drawing& drawing, const std::vector<int>& transitions,
                WorkProgress& progress) {
    RoutingLimits limits = thoroughRouting;
    limits.work += extraWorkPerTransition * std::ssize(transitions);
    progress.expect(std::ssize(transitions));
    if (!transitions.empty()) {
        routeAmongTheRest(tree, drawing, inRoutingOrder(drawing, transitions), everywhere, limits, progress);
    }
}

std::vector<int> routeQuickly(const StateTree& tree, Drawing& drawing, const std::vector<int>& transitions) {
    if (transitions.empty()) {
        return {};
    }
    std::vector<int> order = inRoutingOrder(drawing, transitions);
    std::size_t number = 0;
    std::erase_if(order, [&](int transition) {
        return ++number > mostQuickTransitions && drawsPlainly(tree, drawing, transition);
    });
    WorkProgress unwatched;
    return routeAmongTheRest(tree, drawing, order, quickAreaFor(drawing, order), quickRouting, unwatched);
}

} // namespace statewick::inline drawings
