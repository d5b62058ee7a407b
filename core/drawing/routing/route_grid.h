#pragma once

#include "core/drawing/geometry.h"

#include <array>
#include <cstdint>
#include <vector>

namespace statewick::inline drawings {

enum class Heading : std::uint8_t { Right, Down, Left, Up };
inline constexpr Heading headings[] = {Heading::Right, Heading::Down, Heading::Left, Heading::Up};

inline Heading opposite(Heading heading) {
    return headings[(static_cast<int>(heading) + 2) % 4];
}

inline bool isHorizontal(Heading heading) {
    return heading == Heading::Right || heading == Heading::Left;
}

/// Where a route may start or end, and its heading there. `cost` is a penalty for using it, in pixels.
struct Port {
    Point point;
    Heading heading;
    int cost = 0;
};

struct Obstacle {
    Rect box;
    /// How far routes prefer to stay from it.
    int margin;
};

/// One search for a route: from any of `starts` to any of `ends`, without leaving `window`.
struct RouteRequest {
    Rect window;
    std::vector<Port> starts;
    std::vector<Port> ends;
    std::vector<Obstacle> obstacles = {};
    /// Lines not to run along, and better not crossed: other edges, and borders.
    std::vector<Rect> lines = {};
    /// Lines that are cheap to run along, so that the sources of one label join up.
    std::vector<Rect> trunks = {};
};

struct Route {
    /// The ends and the bends. Empty if no port lies in the window.
    std::vector<Point> points;
    /// Whether it had to go through an obstacle.
    bool isBlocked = false;
    /// A measure of the time that the search took.
    int work = 0;
};

/// The cheapest orthogonal path, counting length, bends, crossings and crowding.
Route findRoute(const RouteRequest& request);

} // namespace statewick::inline drawings
