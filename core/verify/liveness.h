#pragma once

#include "core/search/state_space.h"

namespace statewick::search {

/// Checks that each of some goals stays reachable (AG EF goal), by backward reachability over the state
/// graph. A state is live for a goal if some path leads from it to the goal.
class Liveness {
public:
    /// The goal that a transition is taken, a variable changes or the machine has finished.
    static constexpr std::size_t progress = 0;

    /// A state, and a part of its zone from which no path leads to the goal.
    struct DeadEnd {
        std::uint32_t state;
        Zone part;
    };

    explicit Liveness(std::size_t goals) : m_isLive(goals) {}

    /// States are added in order, as they are expanded. One that never is counts as live.
    void addState() {
        for (std::vector<bool>& isLive : m_isLive) {
            isLive.push_back(false);
        }
    }
    void markLive(std::size_t goal, std::uint32_t state) { m_isLive[goal][state] = true; }
    /// Counts a state as live for every goal, because not every move from it was tried.
    void markUnknown(std::uint32_t state);
    /// Only for a move that is possible at every point of the zone.
    void addEdge(std::uint32_t from, std::uint32_t to) {
        const auto isLive = [from](const std::vector<bool>& live) { return live[from]; };
        if (!std::ranges::all_of(m_isLive, isLive) && (m_edges.empty() || m_edges.back() != Edge(to, from))) {
            m_edges.emplace_back(to, from);
        }
    }
    std::size_t bytes() const { return m_edges.capacity() * sizeof(Edge); }

    /// Visits the dead ends at rest, nearest first, until `visit` returns false. Returns false if it gave up.
    bool findDeadEnds(std::size_t goal, SuccessorGenerator& generator, StateSpace& space, Budget& budget,
                      const std::function<bool(const DeadEnd&)>& visit);

private:
    /// The target, and then the source.
    using Edge = std::pair<std::uint32_t, std::uint32_t>;

    void propagateBackward(std::vector<bool>& isLive, std::size_t stateCount);

    std::vector<std::vector<bool>> m_isLive;
    std::vector<Edge> m_edges;
    /// Where the edges into each state begin, once `m_edges` has been sorted by target.
    std::vector<std::size_t> m_firstEdge;
};

} // namespace statewick::search
