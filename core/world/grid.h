#pragma once

#include "core/runtime/machine/random.h"

#include <algorithm>
#include <cstdlib>

namespace statewick::inline worlds {

struct GridCell {
    int x = 0;
    int y = 0;

    GridCell operator+(GridCell step) const { return {x + step.x, y + step.y}; }
    bool operator==(const GridCell&) const = default;
};

/// The number of steps between two cells, where a diagonal step counts as one.
inline int chebyshevDistance(GridCell from, GridCell to) {
    return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

/// The offset of one step from `from` toward `to`, which may be diagonal.
inline GridCell stepBetween(GridCell from, GridCell to) {
    return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
}

struct Grid {
    int width = 16;
    int height = 16;

    GridCell nearestTo(GridCell cell) const {
        return {std::clamp(cell.x, 0, width - 1), std::clamp(cell.y, 0, height - 1)};
    }
    bool contains(GridCell cell) const { return nearestTo(cell) == cell; }
    GridCell randomCell(Random& random) const {
        const int column = random.between(0, width - 1);
        return {column, random.between(0, height - 1)};
    }
    bool operator==(const Grid&) const = default;
};

} // namespace statewick::inline worlds
