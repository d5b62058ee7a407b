#pragma once

#include "core/layout/table_graph.h"

namespace statewick::inline drawings {

/// Something for the columns, and something for the rows.
template <class Value>
using ByAxis = std::array<Value, 2>;

/// The cells that a node takes, and whether it grows to fill them.
struct Seat {
    ByAxis<int> first = {};
    ByAxis<int> last = {};
    ByAxis<bool> fills = {};
    /// How much longer it makes the cells that it fills.
    int extra = 0;

    bool sharesTracks(const Seat& other, int axis) const {
        return first[axis] <= other.last[axis] && other.first[axis] <= last[axis];
    }
    bool overlaps(const Seat& other) const { return sharesTracks(other, 0) && sharesTracks(other, 1); }
};

/// A seat for each node. No two overlap.
using Seating = std::vector<Seat>;

/// Works out where a seating puts each node: every column and row is as large as what it holds, and every gap
/// as large as the labels in it.
class TableLayout {
public:
    explicit TableLayout(const TableGraph& graph) : m_graph(graph), m_boxes(graph.nodes.size()) {}

    /// The ties in `detouring` get lanes between the columns and rows.
    const std::vector<Rect>& place(const Seating& seating, const std::vector<int>& detouring = {});

private:
    void measureNodes(const Seating& seating, int axis);
    void measureTracks(const Seating& seating, int axis);
    void addLanes(const Seating& seating, const std::vector<int>& detouring, int axis);
    void widenGaps(const Seating& seating, int axis);
    void placeNodes(const Seating& seating, int axis);
    void lineUp(const Seating& seating, int axis);

    const TableGraph& m_graph;
    std::vector<Rect> m_boxes;
    // These are for one axis at a time.
    std::vector<int> m_lengths;
    std::vector<int> m_tracks;
    /// The gap before each track.
    std::vector<int> m_gaps;
    std::vector<int> m_starts;
};

/// Where a tie ends, given the boxes of the nodes.
inline Rect boxOfEnd(const TableGraph::End& end, const std::vector<Rect>& boxes) {
    return end.part ? end.part->moved(boxes[end.node].corner()) : boxes[end.node];
}

} // namespace statewick::inline drawings
