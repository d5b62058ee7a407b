#pragma once

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <vector>

// Whole pixels, so that a chart is drawn the same on every machine.
namespace statewick::inline drawings {

struct Point {
    int x = 0;
    int y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    bool operator==(const Point&) const = default;
    bool operator<(Point other) const { return x != other.x ? x < other.x : y < other.y; }
};

/// The Manhattan distance, since edges run along the axes.
inline int manhattanDistance(Point from, Point to) {
    return std::abs(to.x - from.x) + std::abs(to.y - from.y);
}

/// A stored coordinate, made small enough that sums and differences over 64 levels fit an int.
inline int clampCoordinate(int coordinate) {
    constexpr int reach = 2'000'000;
    return std::clamp(coordinate, -reach, reach);
}

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static Rect at(Point corner, Size size) {
        return {corner.x, corner.y, corner.x + size.width, corner.y + size.height};
    }
    static Rect around(Point centre, Size size) {
        return at({centre.x - size.width / 2, centre.y - size.height / 2}, size);
    }
    static Rect between(Point first, Point second) { return at(first, {}).united(at(second, {})); }

    int width() const { return right - left; }
    int height() const { return bottom - top; }
    Size size() const { return {width(), height()}; }
    Point corner() const { return {left, top}; }
    Point centre() const { return {left + width() / 2, top + height() / 2}; }
    Point nearestTo(Point point) const {
        return {std::clamp(point.x, left, right), std::clamp(point.y, top, bottom)};
    }

    Rect moved(Point by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    Rect grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
    Rect united(const Rect& other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }

    /// The intersection. The two must overlap or touch.
    Rect clippedTo(const Rect& other) const {
        return between(other.nearestTo(corner()), other.nearestTo({right, bottom}));
    }

    bool contains(Point point) const { return nearestTo(point) == point; }
    bool contains(const Rect& other) const { return united(other) == *this; }
    /// Touching is not overlapping. A rectangle with no width or height is a line, which may overlap.
    bool overlaps(const Rect& other) const {
        return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    }

    bool operator==(const Rect&) const = default;
};

/// The smallest rectangle around the boxes of all `things`. Empty if there are none.
template <class Things, class BoxOf = std::identity>
Rect boundsOf(const Things& things, BoxOf boxOf = {}) {
    Rect bounds = std::empty(things) ? Rect() : std::invoke(boxOf, *std::begin(things));
    for (const auto& thing : things) {
        bounds = bounds.united(std::invoke(boxOf, thing));
    }
    return bounds;
}

/// The straight pieces of a line through `points`.
inline std::vector<Rect> segmentsOf(const std::vector<Point>& points) {
    std::vector<Rect> segments;
    for (std::size_t end = 1; end < points.size(); ++end) {
        segments.push_back(Rect::between(points[end - 1], points[end]));
    }
    return segments;
}

inline int lengthOf(const std::vector<Point>& points) {
    int length = 0;
    for (std::size_t end = 1; end < points.size(); ++end) {
        length += manhattanDistance(points[end - 1], points[end]);
    }
    return length;
}

/// The length of the shortest right-angled way from one box to another.
inline int distanceBetween(const Rect& from, const Rect& to) {
    const Point onTarget = to.nearestTo(from.centre());
    return manhattanDistance(onTarget, from.nearestTo(onTarget));
}

inline constexpr Rect everywhere{-1'000'000'000, -1'000'000'000, 1'000'000'000, 1'000'000'000};

} // namespace statewick::inline drawings
