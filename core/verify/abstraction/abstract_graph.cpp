#include "core/verify/abstraction/abstract_graph.h"

#include <numeric>

namespace statewick::abstraction {

AbstractGraph::AbstractGraph(const Skeleton& skeleton, const Focus& focus)
    : m_skeleton(skeleton), m_precision(*skeleton.original, skeleton.ranges, focus),
      m_machine(skeleton, m_precision, m_choices) {
    Situation origin = m_machine.origin();
    add(origin);
}

std::size_t AbstractGraph::bytes() const {
    constexpr std::size_t bytesOfSituation = 900;
    return branches().capacity() * sizeof(Branch) + m_keys.bytes() + m_nodes.capacity() * sizeof(Node) +
           m_moves.capacity() * sizeof(Move) + m_frontier.size() * bytesOfSituation;
}

std::uint32_t AbstractGraph::add(Situation& situation) {
    situation.writeKey(m_skeleton, m_key);
    const std::uint32_t node = m_keys.findOrAdd(m_key);
    if (node == m_nodes.size()) {
        const Status status = situation.control.status;
        m_nodes.push_back({situation.control.bits,
                           situation.phase == Situation::Phase::AtRest && status != Status::NotStarted,
                           status == Status::Running});
        m_frontier.push_back(situation);
    }
    return node;
}

std::uint32_t AbstractGraph::nodeOf(const MachineState& real) const {
    Situation(m_skeleton, m_precision, real).writeKey(m_skeleton, m_key);
    return m_keys.find(m_key);
}

bool AbstractGraph::explore(std::size_t runs, search::Budget& budget) {
    while (!m_frontier.empty() && m_runs < runs && !m_isAbandoned && !hasOverflowed() && budget.spend()) {
        expand(budget);
    }
    if (m_frontier.empty() && m_firstPredecessor.empty()) {
        looping = m_machine.looping;
        link();
        findInstantLoops();
    }
    return m_frontier.empty();
}

void AbstractGraph::expand(search::Budget& budget) {
    constexpr std::size_t mostRunsOfANode = 200'000;
    const Situation& from = m_frontier.front();
    const std::size_t node = m_nodes.size() - m_frontier.size();
    const std::size_t lastRun = m_runs + mostRunsOfANode;
    m_nodes[node].firstMove = static_cast<std::uint32_t>(m_moves.size());
    for (const AbstractMove& move : m_machine.movesFrom(from)) {
        const bool isInstant = move.role == AbstractMove::Role::Due &&
                               from.phase != Situation::Phase::AtRest &&
                               (move.kind != AbstractMove::Kind::Countdown ||
                                from.countdowns[move.subject].due == Due::PerhapsNow);
        m_moves.push_back({move.role, isInstant, static_cast<std::uint32_t>(branches().size())});
        for (bool goesOn = true; goesOn;) {
            Branch leaf = m_machine.run(from, move);
            leaf.target = m_machine.target() ? add(*m_machine.target()) : Branch::nowhere;
            const std::uint32_t known = m_labels.size();
            leaf.label = m_labels.findOrAdd(m_machine.deeds());
            if (leaf.label == known) {
                m_deeds.insert(m_machine.deeds().begin(), m_machine.deeds().end());
            }
            goesOn = m_choices.close(leaf);
            if (++m_runs == lastRun || !budget.spend()) {
                m_isAbandoned = true;
                return;
            }
        }
        m_machine.endMove();
    }
    m_nodes[node].endOfMoves = static_cast<std::uint32_t>(m_moves.size());
    m_frontier.pop_front();
}

void AbstractGraph::link() {
    std::vector<std::uint32_t> lastSource(size());
    const auto forEachEdge = [&](auto visit) {
        std::ranges::fill(lastSource, Branch::nowhere);
        for (std::uint32_t node = 0; node < size(); ++node) {
            forEachLeaf(node, [&](const Branch& leaf) {
                if (leaf.target != Branch::nowhere && std::exchange(lastSource[leaf.target], node) != node) {
                    visit(node, leaf.target);
                }
            });
        }
    };
    m_firstPredecessor.resize(size() + 1);
    forEachEdge([this](std::uint32_t, std::uint32_t to) { ++m_firstPredecessor[to]; });
    std::partial_sum(m_firstPredecessor.begin(), m_firstPredecessor.end(), m_firstPredecessor.begin());
    m_predecessors.resize(m_firstPredecessor.back());
    forEachEdge(
        [this](std::uint32_t from, std::uint32_t to) { m_predecessors[--m_firstPredecessor[to]] = from; });
}

/// Takes away each node whose instant moves all lead to nodes that are gone. What is left may go round for
/// ever.
void AbstractGraph::findInstantLoops() {
    if (m_skeleton.definition.pacing == Pacing::Stepped) {
        return;
    }
    std::vector<bool> ends(size());
    const auto forEachEndless = [&](std::uint32_t node, auto visit) {
        for (const Move& move : movesOf(node)) {
            if (move.isInstant) {
                forEachLeaf(move, [&](const Branch& leaf) {
                    // One of many waiting events may come again and again, but not for ever.
                    if (leaf.target != Branch::nowhere && !ends[leaf.target] &&
                        (leaf.falls == 0 || leaf.rises != 0)) {
                        visit(leaf);
                    }
                });
            }
        }
    };
    std::vector<std::uint32_t> worklist(size());
    std::iota(worklist.begin(), worklist.end(), 0);
    while (!worklist.empty()) {
        const std::uint32_t node = worklist.back();
        worklist.pop_back();
        bool goesOn = ends[node];
        if (!goesOn) {
            forEachEndless(node, [&goesOn](const Branch&) { goesOn = true; });
        }
        if (!goesOn) {
            ends[node] = true;
            std::ranges::copy_if(predecessorsOf(node), std::back_inserter(worklist),
                                 [&](std::uint32_t from) { return !ends[from]; });
        }
    }
    for (std::uint32_t node = 0; node < size(); ++node) {
        forEachEndless(node, [this](const Branch& leaf) {
            for (const std::uint32_t word : m_labels[leaf.label]) {
                if (Deed::of(word).kind == Deed::Kind::Took) {
                    looping.insert(Deed::of(word).subject);
                }
            }
        });
    }
}

} // namespace statewick::abstraction
