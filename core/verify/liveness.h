#pragma once

#include "core/search/state_space.h"

namespace statewick::search {

/// Works out, for each of some aims, from where it can no longer be reached.
class Liveness {
public:
    /// The aim that a transition is taken, a variable changes or the machine has finished.
    static constexpr std::size_t anyChange = 0;

    /// A part of a state from which there is no way to the aim.
    struct Doom {
        std::uint32_t state;
        Zone part;
    };

    explicit Liveness(std::size_t aims) : m_isSafe(aims) {}

    /// States are added in order, as they are expanded. Any other counts as safe.
    void addState() {
        for (std::vector<bool>& isSafe : m_isSafe) {
            isSafe.push_back(false);
        }
    }
    void markSafe(std::size_t aim, std::uint32_t state) { m_isSafe[aim][state] = true; }
    /// For a state from which not everything was tried.
    void markUnknown(std::uint32_t state);
    /// Only for a move that is possible at every point of the zone.
    void addEdge(std::uint32_t from, std::uint32_t to) {
        const auto isSafe = [from](const std::vector<bool>& safe) { return safe[from]; };
        if (!std::ranges::all_of(m_isSafe, isSafe) && (m_edges.empty() || m_edges.back() != Edge(to, from))) {
            m_edges.emplace_back(to, from);
        }
    }
    std::size_t bytes() const { return m_edges.capacity() * sizeof(Edge); }

    /// Visits the dooms at rest, nearest first, for as long as `visit` says. Returns false if it could not
    /// tell.
    bool findDooms(std::size_t aim, Explorer& explorer, StateSpace& space, Budget& budget,
                   const std::function<bool(const Doom&)>& visit);

private:
    /// To, and from.
    using Edge = std::pair<std::uint32_t, std::uint32_t>;

    void spreadSafety(std::vector<bool>& isSafe, std::size_t stateCount);

    std::vector<std::vector<bool>> m_isSafe;
    std::vector<Edge> m_edges;
    /// Once it is filled, the edges are in the order of their targets, and this is where each one's begin.
    std::vector<std::size_t> m_firstEdge;
};

} // namespace statewick::search
