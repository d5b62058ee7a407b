#pragma once

#include "core/import/model/foreign_machine.h"

#include <map>
#include <span>

namespace statewick::importing {

/// The states of an XState machine, and what a target means.
class XstateTree {
public:
    explicit XstateTree(ForeignMachine& machine) : m_machine(machine) {}

    [[nodiscard]] std::optional<Error> addStates(const Json& root, std::string_view text);

    /// How many states the file has, without those that the importer adds.
    StateNumber count() const { return static_cast<StateNumber>(m_nodes.size()); }
    const Json& nodeOf(StateNumber state) const { return *m_nodes[state]; }

    // Each gives noSuchState if there is none.
    /// `sibling`, `.child` or `#id`, with any further keys after dots.
    StateNumber target(std::string_view reference, StateNumber source) const;
    /// Keys joined by dots, or an `#id`.
    StateNumber below(StateNumber state, std::string_view path) const;

private:
    std::optional<Error> addChildren(StateNumber parent, int depth, std::string_view text);
    StateNumber child(StateNumber parent, std::string_view key) const;

    ForeignMachine& m_machine;
    std::vector<const Json*> m_nodes;
    std::map<std::pair<StateNumber, std::string_view>, StateNumber> m_children;
    std::unordered_map<std::string_view, StateNumber> m_ids;
};

} // namespace statewick::importing
