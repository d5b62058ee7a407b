#pragma once

#include "core/world/grid.h"

#include <functional>
#include <span>
#include <vector>

namespace statewick::inline worlds {

inline constexpr int noAgent = -1;

/// Finds the nearest of a set of agents by looking at square buckets of the grid, outward from a cell.
class NearestIndex {
public:
    struct Entry {
        GridCell cell;
        int agent;

        bool operator==(const Entry&) const = default;
    };

    NearestIndex() = default;
    /// The buckets are sized for about this many agents.
    NearestIndex(Grid grid, int expectedCount);

    /// Whether an index made for `count` agents would be much the same.
    bool suits(int count) const {
        return count <= 4 * m_expectedCount + 4 && m_expectedCount <= 4 * count + 4;
    }

    // nearest() sees what these two change only after refresh(), which drops the entries that are stale.
    void add(Entry entry);
    void markDirty(GridCell cell);
    void refresh(const std::function<bool(const Entry&)>& isStale);

    /// The nearest agent other than `except`, or noAgent. On a tie, the one with the lowest number.
    int nearest(GridCell from, int except) const;

private:
    struct Best;

    int bucketOf(GridCell cell) const { return cell.y / m_side * m_columns + cell.x / m_side; }
    void search(int column, int row, GridCell from, int except, Best& best) const;

    int m_expectedCount = 0;
    int m_side = 1;
    int m_columns = 0;
    int m_rows = 0;
    /// Each is sorted by cell, and then by agent.
    std::vector<std::vector<Entry>> m_buckets;
    std::vector<int> m_dirty;
    std::vector<bool> m_isDirty;
};

} // namespace statewick::inline worlds
