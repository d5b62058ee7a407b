#pragma once

#include "core/search/state_space.h"

namespace statewick::search {

/// Works out, for each of some aims, from where it can no longer be reached.
class Liveness {
public:
    /// The aim that a transition is taken, a variable changes or the machine has finished.
    static constexpr std::size_t progress = 0;

    /// A part of a state from which there is no way to the aim.
    struct DeadEnd {
        std::uint32_t state;
        Zone part;
    };

    explicit Liveness(std::size_t goals) : m_isLive(goals) {}

    /// States are added in order, as they are expanded. Any other counts as safe.
    void addState() {
        for (std::vector<bool>& isLive : m_isLive) {
            isLive.push_back(false);
        }
    }
    void markLive(std::size_t goal, std::uint32_t state) { m_isLive[goal][state] = true; }
    /// For a state from which not everything was tried.
    void markUnknown(std::uint32_t state);
    /// Only for a move that is possible at every point of the zone.
    void addEdge(std::uint32_t from, std::uint32_t to) {
        const auto isLive = [from](const std::vector<bool>& live) { return live[from]; };
        if (!std::ranges::all_of(m_isLive, isLive) && (m_edges.empty() || m_edges.back() != Edge(to, from))) {
            m_edges.emplace_back(to, from);
        }
    }
    std::size_t bytes() const { return m_edges.capacity() * sizeof(Edge); }

    /// Visits the dooms at rest, nearest first, for as long as `visit` says. Returns false if it could not
    /// tell.
    bool findDeadEnds(std::size_t goal, SuccessorGenerator& generator, StateSpace& space, Budget& budget,
                      const std::function<bool(const DeadEnd&)>& visit);

private:
    /// To, and from.
    using Edge = std::pair<std::uint32_t, std::uint32_t>;

    void propagateBackward(std::vector<bool>& isLive, std::size_t stateCount);

    std::vector<std::vector<bool>> m_isLive;
    std::vector<Edge> m_edges;
    /// Once it is filled, the edges are in the order of their targets, and this is where each one's begin.
    std::vector<std::size_t> m_firstEdge;
};

} // namespace statewick::search
