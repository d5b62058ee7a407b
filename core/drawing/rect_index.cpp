#include "core/drawing/rect_index.h"

#include <algorithm>
#include <set>

namespace statewick::inline drawings {
namespace {

constexpr int cellShift = 8;
constexpr std::int64_t mostCellsOfARect = 400;
constexpr int mostSpotsTried = 120;

Rect cellsUnder(const Rect& rect) {
    return {rect.left >> cellShift, rect.top >> cellShift, rect.right >> cellShift, rect.bottom >> cellShift};
}

std::int64_t cellCount(const Rect& cells) {
    return std::int64_t{cells.width() + 1} * (cells.height() + 1);
}

std::int64_t cellKey(int column, int row) {
    return std::int64_t{row} * 0x4000'0001 + column;
}

} // namespace

void RectIndex::add(const Rect& rect) {
    const int number = static_cast<int>(m_rects.size());
    m_rects.push_back(rect);
    m_bounds = m_bounds.value_or(rect).united(rect);
    const Rect cells = cellsUnder(rect);
    if (cellCount(cells) > mostCellsOfARect) {
        m_large.push_back(number);
        return;
    }
    for (int row = cells.top; row <= cells.bottom; ++row) {
        for (int column = cells.left; column <= cells.right; ++column) {
            m_cells[cellKey(column, row)].push_back(number);
        }
    }
}

std::vector<int> RectIndex::overlapping(const Rect& area) const {
    std::vector<int> found;
    const auto consider = [&](int number) {
        if (m_rects[number].overlaps(area)) {
            found.push_back(number);
        }
    };
    const Rect cells = cellsUnder(area);
    if (cellCount(cells) > std::ssize(m_rects)) {
        for (int number = 0; number < std::ssize(m_rects); ++number) {
            consider(number);
        }
        return found;
    }
    std::ranges::for_each(m_large, consider);
    for (int row = cells.top; row <= cells.bottom; ++row) {
        for (int column = cells.left; column <= cells.right; ++column) {
            if (const auto cell = m_cells.find(cellKey(column, row)); cell != m_cells.end()) {
                std::ranges::for_each(cell->second, consider);
            }
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

Rect RectIndex::nearestFree(const Rect& wanted, int gap, Way way) const {
    // Each spot that is taken suggests four more, just clear of what takes it. The nearest is tried first.
    std::set<std::pair<int, Point>> untried{{0, Point()}};
    std::set<Point> suggested;
    for (int tries = 0; tries < mostSpotsTried && !untried.empty(); ++tries) {
        const Point shift = untried.begin()->second;
        untried.erase(untried.begin());
        const std::vector<int> blockers = overlapping(wanted.moved(shift).grown(gap));
        if (blockers.empty()) {
            return wanted.moved(shift);
        }
        const Rect taken = m_rects[blockers.front()].grown(gap);
        for (const Point next :
             {Point{taken.right - wanted.left, shift.y}, Point{shift.x, taken.bottom - wanted.top},
              Point{taken.left - wanted.right, shift.y}, Point{shift.x, taken.top - wanted.bottom}}) {
            if ((way == Way::Any || (next.x >= 0 && next.y >= 0)) && suggested.insert(next).second) {
                untried.emplace(manhattanDistance({}, next), next);
            }
        }
    }
    return Rect::at({wanted.left, m_bounds.value_or(wanted).bottom + gap}, wanted.size());
}

} // namespace statewick::inline drawings
