#pragma once

#include "core/drawing/geometry.h"

#include <array>
#include <cstdint>

// One search for an orthogonal route. Costs are in tenths of a pixel of plain line.
namespace statewick::inline drawings {

enum class Heading : std::uint8_t { Right, Down, Left, Up };
inline constexpr Heading headings[] = {Heading::Right, Heading::Down, Heading::Left, Heading::Up};

inline Heading opposite(Heading heading) {
    return headings[(static_cast<int>(heading) + 2) % 4];
}

inline bool isHorizontal(Heading heading) {
    return heading == Heading::Right || heading == Heading::Left;
}

inline Point stepToward(Heading heading, int length) {
    const int step = heading == Heading::Right || heading == Heading::Down ? length : -length;
    return isHorizontal(heading) ? Point{step, 0} : Point{0, step};
}

/// By Heading: how far `other` lies out from each side of `box`. Negative where it does not.
inline std::array<int, 4> gapsAround(const Rect& box, const Rect& other) {
    return {other.left - box.right, other.top - box.bottom, box.left - other.right, box.top - other.bottom};
}

/// The side of `box` that faces `other`.
inline Heading sideFacing(const Rect& box, const Rect& other) {
    const std::array<int, 4> gaps = gapsAround(box, other);
    return headings[std::ranges::max_element(gaps) - gaps.begin()];
}

inline Heading headingOf(Point from, Point to) {
    return sideFacing(Rect::at(from, {}), Rect::at(to, {}));
}

inline constexpr int pixelCost = 10;
inline constexpr int bendCost = 420;
inline constexpr int crossingCost = 5000;
/// No route may cost as much.
inline constexpr int blockedCost = 10'000'000;
/// How far apart lines run where they are crowded.
inline constexpr int laneWidth = 9;

/// A point or a stretch of a border, where a route may start or end.
struct Gate {
    Rect span;
    /// Away from what the gate belongs to, at either end of a route.
    Heading heading;
    /// The coordinate along the span that is best to use.
    int best;
    int cost = 0;
    /// What each pixel from `best` costs, close to it.
    int pull = 0;

    int costAt(int coordinate) const {
        constexpr int close = 30;
        const int off = std::abs(coordinate - best);
        return cost +
               (off == 0 || pull == 0 ? 0 : 20 + pull * std::min(off, close) + 2 * std::max(off - close, 0));
    }
};

/// What it costs to be in an area, border included: for each pixel travelled, or for each bend.
struct Toll {
    enum On : std::uint8_t { Level = 1, Upright = 2, Travel = Level | Upright, Bends = 4 };

    Rect area;
    On on;
    int rate;
};

/// From any of `starts` to any of `ends`, without leaving `window`.
struct RouteRequest {
    Rect window;
    std::vector<Gate> starts = {};
    std::vector<Gate> ends = {};
    std::vector<Toll> tolls = {};
    /// Where it may be good to turn, best first. Those that are close to an earlier one are left out.
    std::vector<int> columns = {};
    std::vector<int> rows = {};

    void addLanesAround(const Rect& box) {
        columns.insert(columns.end(), {box.left, box.right});
        rows.insert(rows.end(), {box.top, box.bottom});
    }
};

struct Route {
    /// The ends and the bends. Empty if there is no way.
    std::vector<Point> points;
    int cost = blockedCost;
};

} // namespace statewick::inline drawings
