#pragma once

#include "core/drawing/routing/route_request.h"

#include <array>
#include <optional>

namespace statewick::inline drawings {

/// One level of a chart, which is the inside of one state, as boxes: its states, and its labels and notes.
struct LevelGraph {
    /// The line between a label and one of its ends, or the tie between a note and what it is about.
    struct Link {
        enum class Kind : std::uint8_t { Source, Arrow, Loop, Note };

        int state;
        int label;
        Kind kind;
        /// Where the line really ends in the state's box, if that is a state inside it, from the box's
        /// corner.
        std::optional<Rect> part = {};
        /// By Heading: how many things in that container stand between the part and that side.
        std::array<int, 4> inTheWay = {};

        bool isArrow() const { return kind == Kind::Arrow; }
    };

    /// The states come first, starting with the initial one.
    std::vector<Size> boxes;
    int stateCount = 0;
    /// For each state, whether it is a plain card, which may be made larger to meet its lines straight.
    std::vector<bool> isCard;
    /// Whether the states are the regions of a parallel state, which look best if they fill the level.
    bool hasRegions = false;
    /// The links of one label are together, sources first.
    std::vector<Link> links;
    /// A box for each line that leads out of the level.
    std::vector<int> exits;
};

/// A place for each box of a graph. Empty for a label that is left to find its place on its route.
using LevelLayout = std::vector<Rect>;

/// The shape that a level's layout should have.
struct LevelGoal {
    /// Width over height.
    double aspect;
    /// Up to this height, and as wide as the aspect says, there is room to spare.
    int freeHeight = 0;
    /// Where the lines that lead out of the level are expected to go.
    Heading exitSide = Heading::Right;
    /// What it is worth to have a source of a multi-from in line with those before.
    int costOfStraySource = 60;

    /// How much higher than `freeHeight` a window of this aspect must be to show `bounds`.
    int excessOf(const Rect& bounds) const {
        return std::max(std::max(static_cast<int>(bounds.width() / aspect), bounds.height()) - freeHeight, 0);
    }
};

/// Whether two straight lines cross. Whether two routes do depends little on where they bend.
inline bool chordsCross(Point from, Point to, Point otherFrom, Point otherTo) {
    const auto separates = [](Point start, Point end, Point one, Point other) {
        const auto sideOf = [&](Point point) {
            return std::int64_t{end.x - start.x} * (point.y - start.y) -
                   std::int64_t{end.y - start.y} * (point.x - start.x);
        };
        return sideOf(one) < 0 ? sideOf(other) > 0 : sideOf(one) > 0 && sideOf(other) < 0;
    };
    return separates(from, to, otherFrom, otherTo) && separates(otherFrom, otherTo, from, to);
}

enum class Effort : std::uint8_t { Rows, Dot, Annealed };

enum class Walk : std::uint8_t { DepthFirst, BreadthFirst };

/// The boxes in the order that following edges from the initial state reaches them.
std::vector<int> inOrderOfEdges(const LevelGraph& graph, Walk walk);

/// Ranks the boxes with Graphviz. Nothing if that fails.
std::optional<LevelLayout> layOutWithDot(const LevelGraph& graph, bool leftToRight);

/// Rows of states in the order that edges lead, each with its labels beside it. Takes linear time.
LevelLayout layOutInRows(const LevelGraph& graph, double aspect);

/// Puts the states in the cells of a table, by simulated annealing, with room between them for their labels.
LevelLayout layOutInTable(const LevelGraph& graph, const LevelGoal& goal, unsigned seed);

/// The best that the ways above give, as far as `effort` and the size of the level allow.
LevelLayout layOutLevel(const LevelGraph& graph, const LevelGoal& goal, Effort effort, unsigned seed);

} // namespace statewick::inline drawings
