#pragma once

#include "core/base/result.h"
#include "core/runtime/definition/definition.h"

#include <unordered_map>
#include <unordered_set>

namespace statewick::inline charts {

/// A declaration that code can name. Events have a namespace of their own.
struct Symbol {
    enum class Kind : std::uint8_t { Variable, Constant, Host, Guard, Action, Enum };

    Kind kind;
    int index;
};

/// What comes before the name of a `local` variable, or of a constant in `with`, for one copy: `Jab.`
inline std::string copyPrefix(const StateTree& tree, StateIndex includer) {
    return tree.shortestReference(includer) + '.';
}

/// Looks up the names of a definition, which must outlive it.
class Scope {
public:
    explicit Scope(const Definition& definition);

    const Definition& definition() const { return m_definition; }

    /// Looks among what each of the including states in `scopes` has of its own, and then in the whole chart.
    std::optional<Symbol> find(const std::string& name, std::span<const StateIndex> scopes = {}) const;
    /// What the names of an including state's own variables and constants begin with; "" if it has none.
    const std::string& ownPrefix(StateIndex includer) const;
    // Each gives -1 for an unknown name.
    int findEvent(const std::string& name) const;
    int findParam(const std::string& name) const;

    /// Looks inside each of `scopes` in turn, and then in the whole chart. Fails with a message.
    Result<StateIndex, std::string> findState(std::string_view reference,
                                              std::span<const StateIndex> scopes = {}) const;

    // Messages for names that were not found, suggesting the nearest.
    std::string unknownName(const std::string& name, std::span<const std::string_view> builtIns = {}) const;
    std::string unknownEvent(const std::string& name) const;
    std::string unknownParam(const std::string& name) const;
    std::string ambiguousState(std::string_view reference, const StateTree::Match& match) const;

private:
    /// A suggestion costs a pass over all names, so a chart with thousands of mistakes gets only the first
    /// few.
    bool maySuggest() const { return m_suggestionsMade++ < 100; }

    const Definition& m_definition;
    std::unordered_map<std::string, Symbol> m_symbols;
    std::unordered_map<std::string, int> m_events;
    std::unordered_map<std::string, int> m_params;
    std::unordered_set<std::string> m_prefixesInUse;
    mutable std::unordered_map<StateIndex, std::string> m_prefixes;
    mutable std::size_t m_suggestionsMade = 0;
};

} // namespace statewick::inline charts
