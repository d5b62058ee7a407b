#include "core/runtime/machine/entry_planner.h"

#include <algorithm>

namespace statewick {

std::span<const StateIndex> EntryPlanner::effectiveTargets(std::span<const StateIndex> targets) {
    m_targets.clear();
    appendEffective(targets);
    std::ranges::sort(m_targets);
    return m_targets;
}

void EntryPlanner::computeEntrySet(StateIndex domain, std::span<const StateIndex> targets,
                                   std::vector<StateIndex>& entered) {
    enterBelow(domain, 0, effectiveTargets(targets).size(), entered);
}

void EntryPlanner::appendEffective(std::span<const StateIndex> targets) {
    for (const StateIndex target : targets) {
        if (!isHistory(m_definition.kindOf(target))) {
            m_targets.push_back(target);
            continue;
        }
        m_metHistory = true;
        const std::size_t before = m_targets.size();
        appendRemembered(target);
        if (m_targets.size() == before) {
            appendEffective(m_definition.states[target].initial);
        }
    }
}

void EntryPlanner::appendRemembered(StateIndex history) {
    if (!m_bits) {
        return;
    }
    const StateTree& tree = m_definition.tree;
    const StateIndex owner = tree.parent(history);
    const bool isDeep = m_definition.kindOf(history) == StateKind::DeepHistory;
    const int shift = m_program.facts(owner).historyBit - owner;
    m_bits->forEach(owner + shift, tree.end(owner) + shift, [&](int bit) {
        const StateIndex state = bit - shift;
        if (isDeep ? tree.isLeaf(state) : tree.parent(state) == owner) {
            m_targets.push_back(state);
        }
    });
}

/// The targets in [begin, end) of the stack are inside `state`, which is entered already.
void EntryPlanner::enterBelow(StateIndex state, std::size_t begin, std::size_t end,
                              std::vector<StateIndex>& entered) {
    const StateTree& tree = m_definition.tree;
    if (tree.isLeaf(state)) {
        return;
    }
    if (begin == end) {
        begin = m_targets.size();
        appendEffective(m_definition.states[state].initial);
        end = m_targets.size();
        std::sort(m_targets.begin() + static_cast<std::ptrdiff_t>(begin), m_targets.end());
    }
    const auto enterChild = [&](StateIndex child) {
        begin += begin < end && m_targets[begin] == child ? 1 : 0;
        const std::size_t first = begin;
        while (begin < end && tree.isInside(m_targets[begin], child)) {
            ++begin;
        }
        entered.push_back(child);
        enterBelow(child, first, begin, entered);
    };
    if (!m_definition.isParallel(state)) {
        enterChild(tree.childToward(state, m_targets[begin]));
        return;
    }
    for (StateIndex child = state + 1; child < tree.end(state); child = tree.end(child)) {
        if (!isHistory(m_definition.kindOf(child))) {
            enterChild(child);
        }
    }
}

} // namespace statewick
