#include "core/drawing/routing/ports.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

/// Keeps ports off rounded corners.
constexpr int cornerRoom = 9;
constexpr int portSpacing = 12;
constexpr int bendInPixels = 32;

Point pointOnSide(const Rect& box, Heading side, int at) {
    if (isHorizontal(side)) {
        return {side == Heading::Right ? box.right : box.left, at};
    }
    return {at, side == Heading::Down ? box.bottom : box.top};
}

int alongSide(Point point, Heading side) {
    return isHorizontal(side) ? point.y : point.x;
}

/// The nearest place to `at` on the straight part of a side.
int clampToSide(const Rect& box, Heading side, int at) {
    const int middle = alongSide(box.centre(), side);
    const int reach = std::max((isHorizontal(side) ? box.height() : box.width()) / 2 - cornerRoom, 0);
    return std::clamp(at, middle - reach, middle + reach);
}

} // namespace

std::vector<Port> labelPorts(const Rect& label, const Rect& state, const std::array<int, 4>& sideCosts,
                             PortChoice choice) {
    const int loopOffset =
        (int{choice == PortChoice::LoopBack} - int{choice == PortChoice::LoopOut}) * portSpacing / 2;
    std::vector<Port> ports;
    for (const Heading side : headings) {
        const int cost = sideCosts[static_cast<int>(side)];
        const int middle = alongSide(label.centre(), side);
        ports.push_back({pointOnSide(label, side, middle + loopOffset), side, cost});
        if (choice != PortChoice::Any) {
            continue;
        }
        const int facing = clampToSide(label, side, clampToSide(state, side, middle));
        for (const int at : {facing, middle - portSpacing, middle + portSpacing}) {
            if (at != middle && at == clampToSide(label, side, at)) {
                ports.push_back({pointOnSide(label, side, at), side, cost + 14 + std::abs(at - middle) / 3});
            }
        }
    }
    return ports;
}

std::vector<Port> statePorts(const Rect& state, const std::vector<Port>& labelPorts, bool fromInside) {
    std::vector<Port> ports;
    for (const Heading side : headings) {
        const int middle = alongSide(state.centre(), side);
        const auto add = [&](int wanted, int cost) {
            const int at = clampToSide(state, side, wanted);
            const int offCentre = at == middle ? 0 : 6 + std::min(std::abs(at - middle) / 4, 12);
            ports.push_back(
                {pointOnSide(state, side, at), fromInside ? side : opposite(side), cost + offCentre});
        };
        if (fromInside && side == Heading::Up) {
            continue;
        }
        for (int step = -3; step <= 3; ++step) {
            add(middle + step * portSpacing, 2 * std::abs(step));
        }
        for (const Port& port : labelPorts) {
            const int at = alongSide(port.point, side);
            if (isHorizontal(port.heading) == isHorizontal(side)) {
                add(at, at == clampToSide(state, side, at) ? 0 : 24);
            } else {
                const int outward = port.heading == Heading::Right || port.heading == Heading::Down ? 1 : -1;
                add(at + outward * portSpacing, 24);
                add(at + outward * 2 * portSpacing, 24);
            }
        }
    }
    return ports;
}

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

std::vector<Port> portsAcross(const RouteRequest& request, Point gate, Heading heading, const Rect& goal) {
    std::vector<Port> ports;
    const auto add = [&](Point near) {
        const Point point = isHorizontal(heading) ? Point{gate.x, near.y} : Point{near.x, gate.y};
        ports.push_back({point, heading, manhattanDistance(point, goal.nearestTo(point))});
    };
    add(gate);
    for (const Obstacle& obstacle : request.obstacles) {
        const Rect kept = obstacle.box.grown(obstacle.margin);
        add(kept.corner());
        add({kept.right, kept.bottom});
    }
    return ports;
}

Heading sideFacing(const Rect& box, const Rect& other) {
    const int gaps[] = {other.left - box.right, other.top - box.bottom, box.left - other.right,
                        box.top - other.bottom};
    return headings[std::ranges::max_element(gaps) - std::begin(gaps)];
}

std::vector<Point> plainRoute(const Rect& label, const Rect& state, bool fromInside) {
    const Point centre = label.centre();
    if (fromInside) {
        return {{label.left, centre.y}, {state.left, centre.y}};
    }
    const Heading side = sideFacing(label, state);
    const int at = alongSide(centre, side);
    const Point start = pointOnSide(label, side, at);
    if (clampToSide(state.grown(cornerRoom), side, at) == at) {
        return {start, pointOnSide(state, opposite(side), at)};
    }
    const Point bend = isHorizontal(side) ? Point{state.centre().x, at} : Point{at, state.centre().y};
    return {start, bend, state.nearestTo(bend)};
}

} // namespace statewick::inline drawings
