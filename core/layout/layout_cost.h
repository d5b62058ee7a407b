#pragma once

#include "core/drawing/routing/route_grid.h"
#include "core/layout/level_graph.h"

#include <limits>

namespace statewick::inline drawings {

/// Scores a level's layout in pixels of edge: lower is better. It guesses the routes, to be quick.
class LayoutCost {
public:
    using Cost = std::int64_t;

    /// What each pixel of overlap costs, unless told otherwise: more than anything could gain.
    static constexpr int prohibitiveOverlap = 1000;

    LayoutCost(const LevelGraph& graph, const LevelGoal& goal);

    /// The cost of a layout. Once it is past `limit`, it stops early and returns some higher cost.
    Cost of(const LevelLayout& layout, Cost limit = std::numeric_limits<Cost>::max(),
            int overlapCost = prohibitiveOverlap);

    /// The room that two boxes need between them.
    int gapBetween(int first, int second) const { return m_gaps[first * m_graph.boxes.size() + second]; }

private:
    /// A link's route, with at most one bend.
    struct Guess {
        std::array<Rect, 2> segments;
        /// Which way it leaves the label.
        Heading heading;
        Cost cost;
    };

    Cost ofShape(const LevelLayout& layout, const Rect& bounds) const;
    Cost overlapOf(const LevelLayout& layout) const;
    Guess guessRoute(const LevelLayout& layout, const LevelGraph::Link& link) const;
    Cost ofLabelSides() const;
    Cost ofCrossings() const;
    Cost ofExits(const LevelLayout& layout, const Rect& bounds) const;

    const LevelGraph& m_graph;
    LevelGoal m_goal;
    std::vector<int> m_gaps;
    std::vector<Guess> m_guesses;
};

} // namespace statewick::inline drawings
