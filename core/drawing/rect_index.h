#pragma once

#include "core/drawing/geometry.h"

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

namespace statewick::inline drawings {

/// Finds the rectangles in an area without looking at the rest. They are numbered in the order added.
class RectIndex {
public:
    void add(const Rect& rect);

    const Rect& operator[](int number) const { return m_rects[number]; }
    /// The numbers of the rectangles that overlap `area`, in rising order.
    std::vector<int> overlapping(const Rect& area) const;
    bool isFree(const Rect& area) const { return overlapping(area).empty(); }
    /// The bounds of all the rectangles; nothing if there are none.
    const std::optional<Rect>& bounds() const { return m_bounds; }

    /// `Onward` is right or down, where a view is most likely to have room.
    enum class Way : std::uint8_t { Any, Onward };
    /// `wanted`, moved as little as it takes to be at least `gap` from every rectangle.
    Rect nearestFree(const Rect& wanted, int gap, Way way = Way::Any) const;

private:
    std::vector<Rect> m_rects;
    std::unordered_map<std::int64_t, std::vector<int>> m_cells;
    /// The rectangles that would fill too many cells of the grid.
    std::vector<int> m_large;
    std::optional<Rect> m_bounds;
};

} // namespace statewick::inline drawings
