#include "core/world/nearest_index.h"

#include <cmath>
#include <limits>
#include <tuple>

namespace statewick::inline worlds {
namespace {

constexpr double agentsInABucket = 3;

int bucketSideFor(Grid grid, int count) {
    const double buckets = std::max(1.0, count / agentsInABucket);
    const double square = std::sqrt(1.0 * grid.width * grid.height / buckets);
    // A long, thin grid has only one row of buckets.
    const double alongTheLongSide = std::max(grid.width, grid.height) / buckets;
    return static_cast<int>(std::ceil(std::max(square, alongTheLongSide)));
}

auto placeOfEntry(const NearestIndex::Entry& entry) {
    return std::tuple(entry.cell.y, entry.cell.x, entry.agent);
}

} // namespace

struct NearestIndex::Best {
    int distance = std::numeric_limits<int>::max();
    int agent = noAgent;
};

NearestIndex::NearestIndex(Grid grid, int expectedCount)
    : m_expectedCount(expectedCount), m_side(bucketSideFor(grid, expectedCount)),
      m_columns((grid.width - 1) / m_side + 1), m_rows((grid.height - 1) / m_side + 1),
      m_buckets(static_cast<std::size_t>(m_columns) * m_rows), m_isDirty(m_buckets.size()) {}

void NearestIndex::add(Entry entry) {
    m_buckets[bucketOf(entry.cell)].push_back(entry);
    markDirty(entry.cell);
}

void NearestIndex::markDirty(GridCell cell) {
    if (const int bucket = bucketOf(cell); !m_isDirty[bucket]) {
        m_isDirty[bucket] = true;
        m_dirty.push_back(bucket);
    }
}

void NearestIndex::refresh(const std::function<bool(const Entry&)>& isStale) {
    for (const int bucket : m_dirty) {
        std::vector<Entry>& entries = m_buckets[bucket];
        std::erase_if(entries, isStale);
        std::ranges::sort(entries, {}, placeOfEntry);
        entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
        m_isDirty[bucket] = false;
    }
    m_dirty.clear();
}

void NearestIndex::search(int column, int row, GridCell from, int except, Best& best) const {
    const std::vector<Entry>& entries = m_buckets[row * m_columns + column];
    for (auto entry = entries.begin(); entry != entries.end();) {
        if (entry->agent == except) {
            ++entry;
            continue;
        }
        const GridCell cell = entry->cell;
        const int distance = chebyshevDistance(from, cell);
        if (std::pair(distance, entry->agent) < std::pair(best.distance, best.agent)) {
            best = {distance, entry->agent};
        }
        // Of a crowd on one cell, only the earliest counts.
        if (++entry != entries.end() && entry->cell == cell) {
            entry = std::partition_point(entry, entries.end(),
                                         [cell](const Entry& each) { return each.cell == cell; });
        }
    }
}

int NearestIndex::nearest(GridCell from, int except) const {
    const int column = from.x / m_side;
    const int row = from.y / m_side;
    const int lastRing = std::max({column, row, m_columns - 1 - column, m_rows - 1 - row});
    const int toOwnBorder = 1 + std::min({from.x % m_side, from.y % m_side, m_side - 1 - from.x % m_side,
                                          m_side - 1 - from.y % m_side});
    Best best;
    search(column, row, from, except, best);
    for (int ring = 1; ring <= lastRing && toOwnBorder + (ring - 1) * m_side <= best.distance; ++ring) {
        for (int y = std::max(row - ring, 0); y <= std::min(row + ring, m_rows - 1); ++y) {
            const bool isWholeRow = std::abs(y - row) == ring;
            const int first = isWholeRow ? std::max(column - ring, 0) : column - ring;
            for (int x = first; x <= std::min(column + ring, m_columns - 1); x += isWholeRow ? 1 : 2 * ring) {
                if (x >= 0) {
                    search(x, y, from, except, best);
                }
            }
        }
    }
    return best.agent;
}

} // namespace statewick::inline worlds
