#pragma once

#include "core/layout/table_layout.h"

#include <limits>

namespace statewick::inline drawings {

/// Scores the boxes of a table's nodes in pixels of edge: lower is better. It guesses the routes, to be
/// quick.
class TableCost {
public:
    TableCost(const TableGraph& graph, const LevelGoal& goal) : m_graph(graph), m_goal(goal) {}

    /// Once the cost is past `limit`, it stops early and returns some higher cost.
    std::int64_t of(const std::vector<Rect>& boxes,
                    std::int64_t limit = std::numeric_limits<std::int64_t>::max());
    /// The ties that had something in their way, in the last boxes that were scored in full.
    const std::vector<int>& detouring() const { return m_detouring; }

private:
    /// A line, taken as straight.
    struct Chord {
        Point from;
        Point to;
        const TableGraph::Tie* tie;
        Rect bounds = Rect::between(from, to);
    };

    std::int64_t ofShape(const std::vector<Rect>& boxes) const;
    int ofTie(const std::vector<Rect>& boxes, int number);
    int ofStraightTie(const std::vector<Rect>& boxes, int number, Point start, Point end);
    int ofBentTie(const std::vector<Rect>& boxes, int number, const Rect& from, const Rect& to);
    int ofCrossings(const Chord& chord, std::size_t chordCount) const;

    const TableGraph& m_graph;
    LevelGoal m_goal;
    std::vector<Chord> m_chords;
    /// For each line that has to pass states in line with it, its ways on the two sides.
    std::vector<std::array<Chord, 2>> m_bows;
    std::vector<int> m_detouring;
};

} // namespace statewick::inline drawings
