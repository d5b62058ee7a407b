#include "core/runtime/definition/state_tree.h"

#include <algorithm>
#include <numeric>

namespace statewick {
namespace {

std::size_t extendTailHash(std::size_t hash, std::string_view outerName) {
    return hash * 1'000'003 + std::hash<std::string_view>()(outerName);
}

/// Removes the last name from a path and returns it.
std::string_view takeLastName(std::string_view& path) {
    const std::size_t slash = path.rfind('/');
    const std::string_view name = path.substr(slash + 1);
    path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
    return name;
}

} // namespace

StateTree::StateTree() : StateTree(std::vector<Entry>(1)) {}

StateTree::StateTree(std::vector<Entry> entries)
    : m_entries(std::move(entries)), m_ends(m_entries.size()), m_byParentAndName(m_entries.size()) {
    for (StateIndex state = size() - 1; state >= rootState; --state) {
        m_ends[state] = (std::max)(m_ends[state], state + 1);
        if (state != rootState) {
            m_ends[parent(state)] = (std::max)(m_ends[parent(state)], m_ends[state]);
        }
    }
    std::iota(m_byParentAndName.begin(), m_byParentAndName.end(), rootState);
    std::ranges::stable_sort(m_byParentAndName, {}, [this](StateIndex state) {
        return std::pair(parent(state), std::string_view(name(state)));
    });
    for (StateIndex state = 1; state < size(); ++state) {
        std::size_t hash = 0;
        for (StateIndex outer = state; outer != rootState; outer = parent(outer)) {
            hash = extendTailHash(hash, name(outer));
            m_tails.emplace_back(hash, state);
        }
    }
    std::ranges::sort(m_tails);
}

std::vector<StateIndex> StateTree::children(StateIndex state) const {
    std::vector<StateIndex> found;
    for (StateIndex child = state + 1; child < end(state); child = end(child)) {
        found.push_back(child);
    }
    return found;
}

StateIndex StateTree::commonAncestor(StateIndex first, StateIndex second) const {
    while (!isAtOrInside(second, first)) {
        first = parent(first);
    }
    return first;
}

StateIndex StateTree::childToward(StateIndex ancestor, StateIndex state) const {
    while (parent(state) != ancestor) {
        state = parent(state);
    }
    return state;
}

std::string StateTree::path(StateIndex state) const {
    if (state == rootState) {
        return {};
    }
    return parent(state) == rootState ? name(state) : path(parent(state)) + '/' + name(state);
}

std::string StateTree::shortestReference(StateIndex state) const {
    std::string tail = name(state);
    for (StateIndex outer = parent(state); outer > rootState; outer = parent(outer)) {
        if (find(tail).unique() == state) {
            break;
        }
        tail.insert(0, name(outer) + '/');
    }
    return tail;
}

StateIndex StateTree::atPath(std::string_view path, StateIndex scope) const {
    const auto key = [this](StateIndex state) {
        return std::pair(parent(state), std::string_view(name(state)));
    };
    while (true) {
        const std::size_t slash = path.find('/');
        const std::pair wanted(scope, path.substr(0, slash));
        const auto found = std::ranges::lower_bound(m_byParentAndName, wanted, {}, key);
        if (found == m_byParentAndName.end() || key(*found) != wanted) {
            return noState;
        }
        if (slash == std::string_view::npos) {
            return *found;
        }
        scope = *found;
        path.remove_prefix(slash + 1);
    }
}

StateTree::Match StateTree::find(std::string_view reference, StateIndex scope) const {
    if (const StateIndex exact = atPath(reference, scope); exact != noState) {
        return {exact};
    }
    if (reference.empty() || reference.starts_with('/')) {
        return {};
    }
    std::size_t hash = 0;
    for (std::string_view rest = reference; !rest.empty();) {
        hash = extendTailHash(hash, takeLastName(rest));
    }
    Match match;
    auto tail = std::ranges::lower_bound(m_tails, std::pair(hash, scope + 1));
    for (; tail != m_tails.end() && tail->first == hash && tail->second < end(scope); ++tail) {
        if (!hasTail(tail->second, reference)) {
            continue;
        }
        if (match.state != noState) {
            return {match.state, tail->second};
        }
        match.state = tail->second;
    }
    return match;
}

StateTree::Match StateTree::findInside(std::string_view reference, StateIndex owner, StateIndex scope) const {
    const StateIndex exact = atPath(reference, scope);
    return isInside(exact, owner) ? Match{exact} : find(reference, owner);
}

bool StateTree::hasTail(StateIndex state, std::string_view tail) const {
    for (; !tail.empty(); state = parent(state)) {
        if (state == rootState || takeLastName(tail) != name(state)) {
            return false;
        }
    }
    return true;
}

} // namespace statewick
