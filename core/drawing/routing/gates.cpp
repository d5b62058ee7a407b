#include "core/drawing/routing/gates.h"

namespace statewick::inline drawings {
namespace {

/// A little more than a pixel, or lines would crowd into the corner that is nearest to their target.
constexpr int pullToMiddle = 12;
constexpr int costOfSideOn = 250;
constexpr int costOfFacingAway = 800;
constexpr int betweenLanes = 10;

constexpr int junctionToLabel = 14;
constexpr int junctionToState = 18;
constexpr int junctionToJunction = 22;
constexpr int junctionToBend = 12;

int alongSide(Point point, Heading side) {
    return isHorizontal(side) ? point.y : point.x;
}

Point pointOnSide(const Rect& box, Heading side, int at) {
    if (isHorizontal(side)) {
        return {side == Heading::Right ? box.right : box.left, at};
    }
    return {at, side == Heading::Down ? box.bottom : box.top};
}

/// The first and last coordinate of a side that are `inset` from its corners.
std::pair<int, int> rangeOfSide(const Rect& box, Heading side, int inset) {
    const int middle = alongSide(box.centre(), side);
    const int reach = std::max((isHorizontal(side) ? box.height() : box.width()) / 2 - inset, 0);
    return {middle - reach, middle + reach};
}

} // namespace

Gate gateOnSide(const Rect& box, Heading side, Point toward) {
    constexpr int longSide = 130;
    const auto [first, last] = rangeOfSide(box, side, cornerRoom);
    const auto [firstGood, lastGood] = rangeOfSide(box, side, last - first > longSide ? 36 : longSide);
    return {Rect::between(pointOnSide(box, side, first), pointOnSide(box, side, last)), side,
            std::clamp(alongSide(toward, side), firstGood, lastGood), 0, pullToMiddle};
}

std::vector<Gate> gatesToward(const Rect& box, const Rect& other, Lane lane) {
    const std::array<int, 4> gaps = gapsAround(box, other);
    std::vector<Gate> gates;
    for (const Heading side : headings) {
        Gate& gate = gates.emplace_back(gateOnSide(box, side, other.centre()));
        if (gaps[static_cast<int>(side)] < 0) {
            gate.cost = gaps[static_cast<int>(opposite(side))] >= 0 ? costOfFacingAway : costOfSideOn;
            continue;
        }
        const auto [myFirst, myLast] = rangeOfSide(box, side, cornerRoom);
        const auto [itsFirst, itsLast] = rangeOfSide(other, side, cornerRoom);
        const int first = std::max(myFirst, itsFirst);
        const int room = std::min(myLast, itsLast) - first;
        if (room >= 0) {
            const int spacing =
                std::min(betweenLanes + (isHorizontal(side) ? lane.size.height : lane.size.width),
                         room / std::max(lane.count - 1, 1));
            gate.best = first + (room + (2 * lane.number + 1 - lane.count) * spacing) / 2;
        }
    }
    return gates;
}

std::vector<Gate> gatesInside(const Rect& room, const Rect& other) {
    std::vector<Gate> gates;
    for (const Heading side : {Heading::Right, Heading::Down, Heading::Left}) {
        Gate& gate = gates.emplace_back(gateOnSide(room, side, {}));
        gate.heading = opposite(side);
        gate.best = alongSide(gate.span.nearestTo(other.centre()), side);
        gate.pull = 0;
    }
    return gates;
}

Gate gateAt(Point point, Heading heading, int cost) {
    return {Rect::at(point, {}), heading, alongSide(point, heading), cost};
}

std::vector<Gate> gatesIntoBend(Point bend, const Rect& next) {
    const Heading onward = sideFacing(Rect::at(bend, {}), next);
    std::vector<Gate> gates;
    for (const Heading side : headings) {
        gates.push_back(
            gateAt(bend, side, side == opposite(onward) ? 0 : (side == onward ? 3 : 1) * bendCost));
    }
    return gates;
}

std::vector<Gate> gatesOutOfBend(Point bend, Point cameFrom) {
    const Heading arrival = headingOf(cameFrom, bend);
    std::vector<Gate> gates;
    for (const Heading heading : headings) {
        if (heading != opposite(arrival)) {
            gates.push_back(gateAt(bend, heading, heading == arrival ? 0 : bendCost));
        }
    }
    return gates;
}

void addBranchGates(std::vector<Gate>& gates, const std::vector<Point>& trunk,
                    const std::vector<Point>& junctions, int wayBefore) {
    // A branch that joins far from the label makes its source's way long.
    constexpr int costOfSharedPixel = 1;
    int wayLeft = lengthOf(trunk);
    for (std::size_t end = 1; end < trunk.size(); ++end) {
        const Point start = trunk[end - 1];
        const Heading heading = headingOf(start, trunk[end]);
        const int length = manhattanDistance(start, trunk[end]);
        const auto open = [&](int first, int last, int cost) {
            const Point near = start + stepToward(heading, first);
            for (const int turn : {1, 3}) {
                const Heading out = headings[(static_cast<int>(heading) + turn) % 4];
                gates.push_back({Rect::between(near, start + stepToward(heading, last)), out,
                                 alongSide(near, out), cost + (wayBefore + first) * costOfSharedPixel});
            }
        };
        const bool isLast = end + 1 == trunk.size();
        std::vector<int> taken;
        for (const Point junction : junctions) {
            if (junction != start && Rect::between(start, trunk[end]).contains(junction)) {
                taken.push_back(manhattanDistance(start, junction));
            }
        }
        std::ranges::sort(taken);
        int first = end > 1 ? junctionToBend : (wayBefore == 0 ? junctionToLabel : junctionToJunction);
        for (const int at : taken) {
            if (at - junctionToJunction >= first) {
                open(first, at - junctionToJunction, bendCost);
            }
            open(at, at, bendCost / 2);
            first = at + junctionToJunction;
        }
        if (const int last = length - (isLast ? junctionToState : junctionToBend); last >= first) {
            open(first, last, bendCost);
        }
        wayBefore += length;
        wayLeft -= length;
        // At a bend, a branch that goes straight on makes a T.
        if (!isLast && wayBefore >= junctionToLabel && wayLeft >= junctionToState) {
            const int cost = wayBefore * costOfSharedPixel;
            gates.push_back(gateAt(trunk[end], heading, cost));
            gates.push_back(gateAt(trunk[end], headingOf(trunk[end + 1], trunk[end]), cost));
        }
    }
}

std::vector<Point> plainRoute(const Rect& label, const Rect& state, bool fromInside) {
    const Point centre = label.centre();
    if (fromInside) {
        return {{label.left, centre.y}, {state.left, centre.y}};
    }
    const Heading side = sideFacing(label, state);
    const int at = alongSide(centre, side);
    const Point start = pointOnSide(label, side, at);
    if (const auto [first, last] = rangeOfSide(state, side, 0); at >= first && at <= last) {
        return {start, pointOnSide(state, opposite(side), at)};
    }
    const Point bend = isHorizontal(side) ? Point{state.centre().x, at} : Point{at, state.centre().y};
    return {start, bend, state.nearestTo(bend)};
}

} // namespace statewick::inline drawings
