#pragma once

#include "core/base/result.h"
#include "core/runtime/definition/definition.h"

#include <unordered_map>

namespace statewick::inline charts {

/// A declaration that code can name. Events have a namespace of their own.
struct Symbol {
    enum class Kind : std::uint8_t { Variable, Constant, Host, Guard, Action };

    Kind kind;
    int index;
};

/// Looks up the names of a definition, which must outlive it.
class Scope {
public:
    explicit Scope(const Definition& definition);

    const Definition& definition() const { return m_definition; }

    std::optional<Symbol> find(const std::string& name) const;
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
    mutable std::size_t m_suggestionsMade = 0;
};

} // namespace statewick::inline charts
