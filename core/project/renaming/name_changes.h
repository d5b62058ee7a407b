#pragma once

#include "core/expr/syntax.h"
#include "core/project/project_edit.h"
#include "core/runtime/definition/definition.h"

namespace statewick::inline projects {

/// As Scope::findState() does. noState if there is none, or two.
StateIndex findInScopes(const StateTree& tree, std::string_view reference,
                        std::span<const StateIndex> scopes);

/// `after` is `before` with other names. A reference stays if it still finds its state. Otherwise it gets as
/// many names of the new path as it had, and more if it needs them.
std::string respelledReference(const std::string& reference, const StateTree& before, const StateTree& after,
                               const std::function<StateIndex(const StateTree&, std::string_view)>& find);

/// Whether each has as many of everything, so that an index means the same in both.
bool haveSameShape(const Definition& before, const Definition& after);

/// What a rename makes of the names by which scenarios, worlds and balance files know one machine. A name
/// that the machine lacks stays as it is.
class NameChanges {
public:
    NameChanges(Definition before, Definition after);

    std::string state(const std::string& reference) const;
    /// A variable, a constant, a game call, a guard, an action or an enum.
    std::string declaration(const std::string& name) const { return lookUp(m_declarations, name); }
    std::string event(const std::string& name) const { return lookUp(m_events, name); }
    std::string variant(const std::string& name) const { return lookUp(m_variants, name); }
    /// With no event, it is the param that `event.name` reads.
    std::string param(const std::string& event, const std::string& name) const;
    std::string value(const std::string& enumName, const std::string& name) const;
    /// The enum of a variable or a constant, or "".
    std::string enumOf(const std::string& name) const;

    /// Renames within an expression. False if a new name cannot be written there.
    [[nodiscard]] bool renameIn(const Syntax& expression, TextPatch& patch) const;

private:
    using Names = std::map<std::string, std::string>;

    static std::string lookUp(const Names& names, const std::string& name);
    bool renameMember(const Syntax& member, TextPatch& patch) const;

    Definition m_before;
    Definition m_after;
    Names m_declarations;
    Names m_events;
    Names m_variants;
    /// By the old name of the event or the enum.
    std::map<std::string, Names> m_params;
    std::map<std::string, Names> m_values;
};

using ChangesByChart = std::map<const ProjectFile*, NameChanges>;

} // namespace statewick::inline projects
