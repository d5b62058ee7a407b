#pragma once

#include "core/drawing/geometry.h"

#include <array>
#include <optional>
#include <vector>

namespace statewick::inline drawings {

/// One level of a chart, which is the inside of one state, as boxes: its states, and between them its labels.
struct LevelGraph {
    /// The line between a label and one of its ends.
    struct Link {
        int state;
        int label;
        bool isArrow;
        /// Where the line really ends in the state's box, which may be a container, from the box's corner.
        Rect part;
        /// By Heading: how many things in that container stand between the part and that side.
        std::array<int, 4> inTheWay = {};
        /// Both lines of a loop, as one link.
        bool isLoop = false;
    };

    /// The states come first, starting with the initial one.
    std::vector<Size> boxes;
    int stateCount = 0;
    /// The links of one label are together, sources first.
    std::vector<Link> links;
    /// A box for each line that leads out of the level.
    std::vector<int> exits;
    /// Whether the first box has the initial mark at its top left corner.
    bool hasInitial = false;
};

/// A place for each box of a graph.
using LevelLayout = std::vector<Rect>;

/// The shape that a level's layout should have.
struct LevelGoal {
    /// Width over height.
    double aspect;
    /// Up to this height, and as wide as the aspect says, there is room to spare.
    int freeHeight = 0;

    /// How much higher than `freeHeight` a window of this aspect must be to show `bounds`.
    int excessOf(const Rect& bounds) const {
        return std::max(std::max(static_cast<int>(bounds.width() / aspect), bounds.height()) - freeHeight, 0);
    }
};

enum class Effort : std::uint8_t { Rows, Dot, Annealed };

enum class Walk : std::uint8_t { DepthFirst, BreadthFirst };

/// The boxes in the order that following edges from the initial state reaches them.
std::vector<int> inOrderOfEdges(const LevelGraph& graph, Walk walk);

/// Ranks the boxes with Graphviz. Nothing if that fails.
std::optional<LevelLayout> layOutWithDot(const LevelGraph& graph, bool leftToRight);

/// Rows of states in the order that edges lead, each with its labels beside it. Takes linear time.
LevelLayout layOutInRows(const LevelGraph& graph, double aspect);

/// Improves a layout by simulated annealing, which folds long chains, straightens edges and closes gaps.
LevelLayout annealed(const LevelGraph& graph, const LevelGoal& goal, LevelLayout layout, unsigned seed);

/// The best that the ways above give, as far as `effort` and the size of the level allow.
LevelLayout layOutLevel(const LevelGraph& graph, const LevelGoal& goal, Effort effort, unsigned seed);

} // namespace statewick::inline drawings
