#pragma once

#include "core/layout/geometry.h"

#include <optional>
#include <vector>

namespace statewick {

/// One level of a chart as boxes and links: its states, and between them its labels.
struct LevelGraph {
    struct Link {
        int from;
        int to;
        /// Where the edge really ends in each box, which may be a container, from the box's corner.
        Rect fromPart;
        Rect toPart;
        /// Between a state and the label of its loop.
        bool isLoop = false;
    };

    /// The states come first, starting with the initial one.
    std::vector<Size> boxes;
    int stateCount = 0;
    std::vector<Link> links;
};

/// A place for each box of a graph.
using LevelLayout = std::vector<Rect>;

Rect boundsOf(const LevelLayout& layout);

/// Ranks the boxes with Graphviz. Nothing if that fails.
std::optional<LevelLayout> layOutWithDot(const LevelGraph& graph, bool leftToRight);

/// Rows of states in the order that edges lead, each with its labels beside it. Takes linear time.
LevelLayout layOutInRows(const LevelGraph& graph, double aspect);

/// The best of the ways above for a level that should be about `aspect` times as wide as it is high.
LevelLayout layOutLevel(const LevelGraph& graph, double aspect, bool mayUseDot);

} // namespace statewick
