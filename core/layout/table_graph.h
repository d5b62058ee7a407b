#pragma once

#include "core/layout/level_graph.h"

namespace statewick::inline drawings {

/// A level as the things that take a cell of a table, and the ties between them. A label between states takes
/// no cell, but widens the gap that it is in.
struct TableGraph {
    struct Node {
        /// Its number in the LevelGraph.
        int box;
        Size size;
        bool isState = false;
        bool canGrow = false;
        int exits = 0;
    };

    struct End {
        int node;
        std::optional<Rect> part = {};
        std::array<int, 4> inTheWay = {};

        bool isSameAs(const End& other) const { return node == other.node && part == other.part; }
    };

    /// All the lines between two ends.
    struct Tie {
        /// A stub joins a state to a loop's label or a pill. What is only to be near has no line.
        enum class Kind : std::uint8_t { Edges, Stub, Near };

        Kind kind;
        std::array<End, 2> ends;
        int lines = 1;
        /// How many more of its lines lead from the first end to the second than the other way.
        int flow = 0;
        /// The label of its multi-from, whose lines may run together; or -1.
        int bus = -1;
        int busSize = 0;
        /// The gap that it needs where it is level, and where it is upright.
        Size gap = {};
        /// How wide its ends must be for it to run upright, and how high for it to run level.
        Size breadth = {};
        /// Its largest label.
        Size label = {};
        /// The room that its labels take in a level channel.
        int labelHeights = 0;
    };

    std::vector<Node> nodes;
    std::vector<Tie> ties;
    bool hasRegions = false;
};

TableGraph tableGraphOf(const LevelGraph& graph);

} // namespace statewick::inline drawings
