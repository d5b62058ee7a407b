#include "core/runtime/machine/state_stacks.h"

namespace statewick {

int StateStacks::depth(StateIndex owner) const {
    int count = 0;
    forEach([&](const Record& record) { count += record.owner == owner ? 1 : 0; });
    return count;
}

std::span<const StateIndex> StateStacks::top(StateIndex owner) const {
    const std::size_t at = lastOf(owner);
    return at == m_cells.size() ? std::span<const StateIndex>() : leavesAt(at);
}

void StateStacks::push(StateIndex owner, std::span<const StateIndex> leaves) {
    const auto end = m_cells.begin() + static_cast<std::ptrdiff_t>(firstOf(owner + 1));
    const auto header = m_cells.insert(end, {owner, static_cast<StateIndex>(leaves.size())});
    m_cells.insert(header + headerCells, leaves.begin(), leaves.end());
}

void StateStacks::pop(StateIndex owner) {
    if (const std::size_t at = lastOf(owner); at < m_cells.size()) {
        eraseCells(at, after(at));
    }
}

void StateStacks::dropOldest(StateIndex owner) {
    if (const std::size_t at = firstOf(owner); at < m_cells.size() && m_cells[at] == owner) {
        eraseCells(at, after(at));
    }
}

void StateStacks::clear(StateIndex owner) {
    eraseCells(firstOf(owner), firstOf(owner + 1));
}

std::size_t StateStacks::firstOf(StateIndex owner) const {
    std::size_t at = 0;
    while (at < m_cells.size() && m_cells[at] < owner) {
        at = after(at);
    }
    return at;
}

std::size_t StateStacks::lastOf(StateIndex owner) const {
    std::size_t last = m_cells.size();
    for (std::size_t at = firstOf(owner); at < m_cells.size() && m_cells[at] == owner; at = after(at)) {
        last = at;
    }
    return last;
}

void StateStacks::eraseCells(std::size_t from, std::size_t to) {
    m_cells.erase(m_cells.begin() + static_cast<std::ptrdiff_t>(from),
                  m_cells.begin() + static_cast<std::ptrdiff_t>(to));
}

} // namespace statewick
