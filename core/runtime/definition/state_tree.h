#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace statewick {

/// A state's place in document order. The root, which is the chart itself, comes first.
using StateIndex = std::int32_t;
inline constexpr StateIndex rootState = 0;
inline constexpr StateIndex noState = -1;

/// The shape and names of a chart's states, and the one place that says what a reference means.
class StateTree {
public:
    struct Entry {
        std::string name;
        StateIndex parent = noState;
    };

    /// The result of looking a state up by a reference. `state` is noState if nothing fits.
    struct Match {
        StateIndex state = noState;
        /// Another state that fits as well, which makes the reference ambiguous.
        StateIndex rival = noState;

        bool isUnique() const { return state != noState && rival == noState; }
        StateIndex unique() const { return isUnique() ? state : noState; }
    };

    /// A tree that has only the root.
    StateTree();
    /// `entries` are in document order, starting with the root.
    explicit StateTree(std::vector<Entry> entries);

    StateIndex size() const { return static_cast<StateIndex>(m_ends.size()); }
    const std::string& name(StateIndex state) const { return m_entries[state].name; }
    StateIndex parent(StateIndex state) const { return m_entries[state].parent; }
    /// One past the last descendant, which is the next sibling if there is one.
    StateIndex end(StateIndex state) const { return m_ends[state]; }
    bool isLeaf(StateIndex state) const { return end(state) == state + 1; }
    bool isInside(StateIndex state, StateIndex ancestor) const {
        return state > ancestor && state < end(ancestor);
    }
    bool isAtOrInside(StateIndex state, StateIndex ancestor) const {
        return state >= ancestor && state < end(ancestor);
    }
    std::vector<StateIndex> children(StateIndex state) const;
    /// The innermost state that is, or holds, both.
    StateIndex commonAncestor(StateIndex first, StateIndex second) const;
    /// The child of `ancestor` that is, or holds, `state`.
    StateIndex childToward(StateIndex ancestor, StateIndex state) const;

    std::string path(StateIndex state) const;
    /// The shortest tail of the path that means this state.
    std::string shortestReference(StateIndex state) const;

    /// The state at exactly this path below `scope`.
    StateIndex atPath(std::string_view path, StateIndex scope = rootState) const;
    /// Looks a reference up as a full path from `scope`, or else as the end of a path inside it.
    Match find(std::string_view reference, StateIndex scope = rootState) const;
    /// Looks up an `initial`, which must be inside `owner`. A full path starts at `scope`.
    Match findInside(std::string_view reference, StateIndex owner, StateIndex scope = rootState) const;

private:
    bool hasTail(StateIndex state, std::string_view tail) const;

    std::vector<Entry> m_entries;
    std::vector<StateIndex> m_ends;
    std::vector<StateIndex> m_byParentAndName;
    /// A hash of each ending of each path, sorted, so that find() need not scan all states of one name.
    std::vector<std::pair<std::size_t, StateIndex>> m_tails;
};

} // namespace statewick
