#include "core/project/renaming/name_changes.h"

#include "core/expr/enumerations.h"
#include "core/expr/lexer.h"
#include "core/scenario/input_text.h"

#include <algorithm>

namespace statewick::inline projects {

StateIndex findInScopes(const StateTree& tree, std::string_view reference,
                        std::span<const StateIndex> scopes) {
    for (const StateIndex scope : scopes) {
        if (const StateTree::Match match = tree.find(reference, scope); match.state != noState) {
            return match.unique();
        }
    }
    return tree.find(reference).unique();
}

std::string respelledReference(const std::string& reference, const StateTree& before, const StateTree& after,
                               const std::function<StateIndex(const StateTree&, std::string_view)>& find) {
    const StateIndex state = find(before, reference);
    if (state <= rootState || find(after, reference) == state) {
        return reference;
    }
    std::string tail = after.name(state);
    auto namesLeft = std::ranges::count(reference, '/');
    for (StateIndex outer = after.parent(state);
         outer != rootState && (namesLeft-- > 0 || find(after, tail) != state); outer = after.parent(outer)) {
        tail.insert(0, after.name(outer) + '/');
    }
    return tail;
}

bool haveSameShape(const Definition& before, const Definition& after) {
    const auto sizesOf = [](const Definition& definition) {
        std::vector<std::size_t> sizes{
            definition.states.size(),   definition.variables.size(), definition.constants.size(),
            definition.host.size(),     definition.guards.size(),    definition.actions.size(),
            definition.variants.size(), definition.events.size(),    definition.enums.size()};
        std::ranges::transform(definition.events, std::back_inserter(sizes),
                               [](const Definition::Event& event) { return event.params.size(); });
        std::ranges::transform(definition.enums, std::back_inserter(sizes),
                               [](const Definition::Enumeration& each) { return each.values.size(); });
        return sizes;
    };
    return sizesOf(before) == sizesOf(after);
}

NameChanges::NameChanges(Definition before, Definition after)
    : m_before(std::move(before)), m_after(std::move(after)) {
    const auto note = [](Names& names, const auto& older, const auto& newer) {
        for (std::size_t index = 0; index < older.size(); ++index) {
            if (older[index].name != newer[index].name) {
                names.emplace(older[index].name, newer[index].name);
            }
        }
    };
    note(m_declarations, m_before.variables, m_after.variables);
    note(m_declarations, m_before.constants, m_after.constants);
    note(m_declarations, m_before.host, m_after.host);
    note(m_declarations, m_before.guards, m_after.guards);
    note(m_declarations, m_before.actions, m_after.actions);
    note(m_declarations, m_before.enums, m_after.enums);
    note(m_events, m_before.events, m_after.events);
    note(m_variants, m_before.variants, m_after.variants);
    for (std::size_t event = 0; event < m_before.events.size(); ++event) {
        note(m_params[m_before.events[event].name], m_before.events[event].params,
             m_after.events[event].params);
    }
    for (std::size_t index = 0; index < m_before.enums.size(); ++index) {
        note(m_values[m_before.enums[index].name], m_before.enums[index].values, m_after.enums[index].values);
    }
}

std::string NameChanges::lookUp(const Names& names, const std::string& name) {
    const auto found = names.find(name);
    return found == names.end() ? name : found->second;
}

std::string NameChanges::state(const std::string& reference) const {
    return respelledReference(
        reference, m_before.tree, m_after.tree,
        [](const StateTree& tree, std::string_view text) { return tree.find(text).unique(); });
}

std::string NameChanges::param(const std::string& event, const std::string& name) const {
    const bool isStillRead = std::ranges::count(m_after.params, name, &Definition::Field::name) > 0;
    for (const auto& [owner, names] : m_params) {
        if ((event.empty() ? !isStillRead : owner == event) && names.contains(name)) {
            return names.at(name);
        }
    }
    return name;
}

std::string NameChanges::value(const std::string& enumName, const std::string& name) const {
    return m_values.contains(enumName) ? lookUp(m_values.at(enumName), name) : name;
}

std::string NameChanges::enumOf(const std::string& name) const {
    const auto variable = std::ranges::find(m_before.variables, name, &Definition::Field::name);
    const auto constant = std::ranges::find(m_before.constants, name, &Definition::Constant::name);
    const int index = variable != m_before.variables.end()   ? variable->enumeration
                      : constant != m_before.constants.end() ? constant->enumeration
                                                             : -1;
    return index < 0 ? "" : m_before.enums[index].name;
}

/// `Mood.calm`, or a copy's own `Jab.swings`.
bool NameChanges::renameMember(const Syntax& member, TextPatch& patch) const {
    const std::string inner(member.children[0].literal.text());
    const std::string whole = member.name + '.' + inner;
    const Span span{member.nameSpan.begin, member.children[0].span.end};
    if (m_declarations.contains(whole)) {
        patch.replace(span, declaration(whole));
        return expressionCanName(declaration(whole));
    }
    if (m_values.contains(member.name) &&
        (declaration(member.name) != member.name || value(member.name, inner) != inner)) {
        patch.replace(span, declaration(member.name) + '.' + spellEnumValue(value(member.name, inner)));
    }
    return true;
}

bool NameChanges::renameIn(const Syntax& expression, TextPatch& patch) const {
    const auto put = [&patch](Span span, const std::string& old, const std::string& name,
                              std::string (*spell)(std::string_view) = nullptr) {
        if (name != old) {
            patch.replace(span, spell ? spell(name) : name);
        }
    };
    const std::string& name = expression.name;
    switch (expression.kind) {
    case Syntax::Kind::Member:
        return renameMember(expression, patch);
    case Syntax::Kind::InState:
        put(expression.nameSpan, name, state(name), spellStateReference);
        break;
    case Syntax::Kind::EventField:
        put(expression.nameSpan, name, param({}, name));
        break;
    case Syntax::Kind::Send:
        put(expression.nameSpan, name, event(name), spellEventName);
        for (const Syntax& argument : expression.children) {
            put(argument.nameSpan, argument.name, param(name, argument.name));
        }
        break;
    case Syntax::Kind::Name:
    case Syntax::Kind::Call:
        if (const std::string timed(expression.literal.text());
            !timed.empty() && expression.children.size() == 1 &&
            std::ranges::count(m_before.host, name, &Definition::HostFunction::name) == 0) {
            put(expression.children[0].span, timed, state(timed), spellStateReference);
            return true;
        }
        put(expression.nameSpan, name, declaration(name), spellEventName);
        break;
    default:
        break;
    }
    return std::ranges::all_of(expression.children,
                               [&](const Syntax& child) { return renameIn(child, patch); });
}

} // namespace statewick::inline projects
