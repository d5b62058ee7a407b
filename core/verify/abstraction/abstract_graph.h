#pragma once

#include "core/search/budget.h"
#include "core/verify/abstraction/abstract_machine.h"

#include <deque>

namespace statewick::abstraction {

/// Every situation that a chart may get into under one focus, and the tree of each move from it. Whatever a
/// real machine can do, some path here does too. The origin is node 0.
class AbstractGraph {
public:
    struct Move {
        AbstractMove::Role role;
        /// Whether it needs neither time nor the game.
        bool isInstant;
        /// Its tree, in branches().
        std::uint32_t root;
    };

    struct Node {
        BitSet active;
        bool isAtRest = false;
        bool isRunning = false;
        std::uint32_t firstMove = 0;
        std::uint32_t endOfMoves = 0;
    };

    AbstractGraph(const Skeleton& skeleton, const Focus& focus);

    /// Goes on until it has made `runs` runs in all. Returns whether it is complete.
    bool explore(std::size_t runs, search::Budget& budget);
    /// Whether it is complete, and no loop, queue or stack has outgrown it. Only then does it prove anything.
    bool isSound() const { return m_frontier.empty() && looping.empty() && !m_machine.hasOverflowed; }
    bool hasOverflowed() const { return m_machine.hasOverflowed; }
    std::size_t bytes() const;

    const Skeleton& skeleton() const { return m_skeleton; }
    const Precision& precision() const { return m_precision; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(m_nodes.size()); }
    const Node& node(std::uint32_t index) const { return m_nodes[index]; }
    std::span<const Move> movesOf(std::uint32_t node) const {
        return std::span(m_moves).subspan(m_nodes[node].firstMove,
                                          m_nodes[node].endOfMoves - m_nodes[node].firstMove);
    }
    const std::vector<Branch>& branches() const { return m_choices.branches; }
    template <class Visit>
    void forEachLeaf(const Move& move, Visit visit) const {
        for (const Branch& branch :
             std::span(branches()).subspan(move.root, branches()[move.root].end - move.root)) {
            if (branch.decider == Decider::Nobody) {
                visit(branch);
            }
        }
    }
    template <class Visit>
    void forEachLeaf(std::uint32_t node, Visit visit) const {
        for (const Move& move : movesOf(node)) {
            forEachLeaf(move, visit);
        }
    }
    /// The nodes that some move leads here from.
    std::span<const std::uint32_t> predecessorsOf(std::uint32_t node) const {
        return std::span(m_predecessors)
            .subspan(m_firstPredecessor[node], m_firstPredecessor[node + 1] - m_firstPredecessor[node]);
    }

    /// Each label is a row of Deed words.
    const search::WordTable& labels() const { return m_labels; }
    bool hasDeed(Deed::Kind kind, int subject = 0) const {
        return m_deeds.contains(Deed{kind, subject}.word());
    }
    bool hasEntered(StateIndex state) const { return m_machine.wasEntered[state]; }
    const std::set<const statewick::Node*>& faultyCode() const { return m_machine.faultyCode(); }

    /// The node that a real machine at rest is in, or Branch::nowhere.
    std::uint32_t nodeOf(const MachineState& real) const;

    /// The transitions of loops that may not end.
    std::set<int> looping;

private:
    std::uint32_t add(Situation& situation);
    void expand(search::Budget& budget);
    void link();
    void findInstantLoops();

    const Skeleton& m_skeleton;
    Precision m_precision;
    ChoiceTree m_choices;
    AbstractMachine m_machine;
    search::WordTable m_keys;
    search::WordTable m_labels;
    std::set<std::uint32_t> m_deeds;
    std::vector<Node> m_nodes;
    std::vector<Move> m_moves;
    /// The situations of the nodes that are still to be expanded.
    std::deque<Situation> m_frontier;
    std::size_t m_runs = 0;
    bool m_isAbandoned = false;
    std::vector<std::uint32_t> m_predecessors;
    std::vector<std::uint32_t> m_firstPredecessor;
    mutable std::vector<std::uint32_t> m_key;
};

} // namespace statewick::abstraction
