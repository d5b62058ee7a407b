#pragma once

#include "core/runtime/definition/state_tree.h"

#include <span>

namespace statewick {

/// The stacks that `push` and `pop` use. The root and each parallel region own one.
class StateStacks {
public:
    struct Record {
        StateIndex owner;
        std::span<const StateIndex> leaves;
    };

    int depth(StateIndex owner) const;
    /// The leaves in the newest record; none if the stack is empty.
    std::span<const StateIndex> top(StateIndex owner) const;

    void push(StateIndex owner, std::span<const StateIndex> leaves);
    void pop(StateIndex owner);
    void dropOldest(StateIndex owner);
    void clear(StateIndex owner);

    /// Visits the records, sorted by owner and then oldest first.
    template <class Visit>
    void forEach(Visit visit) const {
        for (std::size_t at = 0; at < m_cells.size(); at = after(at)) {
            visit(Record{m_cells[at], leavesAt(at)});
        }
    }

private:
    static constexpr std::size_t headerCells = 2;

    std::size_t after(std::size_t at) const {
        return at + headerCells + static_cast<std::size_t>(m_cells[at + 1]);
    }
    std::span<const StateIndex> leavesAt(std::size_t at) const {
        return std::span(m_cells).subspan(at + headerCells, static_cast<std::size_t>(m_cells[at + 1]));
    }
    /// Where the records of this owner, or of the next one, begin.
    std::size_t firstOf(StateIndex owner) const;
    /// Where its newest record begins, or the size.
    std::size_t lastOf(StateIndex owner) const;
    void eraseCells(std::size_t from, std::size_t to);

    /// Each record is its owner, its number of leaves, and the leaves.
    std::vector<StateIndex> m_cells;
};

} // namespace statewick
