#include "core/expr/scope.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"

namespace statewick::inline charts {
namespace {

template <class Named>
void considerAll(Suggestion& suggestion, const std::vector<Named>& items) {
    for (const Named& item : items) {
        suggestion.consider(item.name);
    }
}

} // namespace

Scope::Scope(const Definition& definition) : m_definition(definition) {
    const auto declare = [this](const auto& items, Symbol::Kind kind) {
        int index = 0;
        for (const auto& item : items) {
            m_symbols.emplace(item.name, Symbol{kind, index++});
            for (std::size_t dot = item.name.find('.');
                 kind <= Symbol::Kind::Constant && dot != std::string::npos;
                 dot = item.name.find('.', dot + 1)) {
                m_prefixesInUse.insert(item.name.substr(0, dot + 1));
            }
        }
    };
    declare(definition.variables, Symbol::Kind::Variable);
    declare(definition.constants, Symbol::Kind::Constant);
    declare(definition.host, Symbol::Kind::Host);
    declare(definition.guards, Symbol::Kind::Guard);
    declare(definition.actions, Symbol::Kind::Action);
    declare(definition.enums, Symbol::Kind::Enum);
    for (const Definition::Event& event : definition.events) {
        m_events.emplace(event.name, static_cast<int>(&event - definition.events.data()));
    }
    for (const Definition::Field& param : definition.params) {
        m_params.emplace(param.name, static_cast<int>(&param - definition.params.data()));
    }
}

const std::string& Scope::ownPrefix(StateIndex includer) const {
    const auto [known, isNew] = m_prefixes.try_emplace(includer);
    if (isNew && !m_prefixesInUse.empty()) {
        const std::string prefix = copyPrefix(m_definition.tree, includer);
        known->second = m_prefixesInUse.contains(prefix) ? prefix : std::string();
    }
    return known->second;
}

std::optional<Symbol> Scope::find(const std::string& name, std::span<const StateIndex> scopes) const {
    for (const StateIndex includer : scopes) {
        const std::string& prefix = ownPrefix(includer);
        if (const auto own = prefix.empty() ? m_symbols.end() : m_symbols.find(prefix + name);
            own != m_symbols.end()) {
            return own->second;
        }
    }
    const auto found = m_symbols.find(name);
    return found == m_symbols.end() ? std::nullopt : std::optional(found->second);
}

int Scope::findEvent(const std::string& name) const {
    const auto found = m_events.find(name);
    return found == m_events.end() ? -1 : found->second;
}

int Scope::findParam(const std::string& name) const {
    const auto found = m_params.find(name);
    return found == m_params.end() ? -1 : found->second;
}

Result<StateIndex, std::string> Scope::findState(std::string_view reference,
                                                 std::span<const StateIndex> scopes) const {
    const StateTree& tree = m_definition.tree;
    for (std::size_t tried = 0; tried <= scopes.size(); ++tried) {
        const StateTree::Match match =
            tree.find(reference, tried < scopes.size() ? scopes[tried] : rootState);
        if (match.isUnique()) {
            return match.state;
        }
        if (match.state != noState) {
            return ambiguousState(reference, match);
        }
    }
    const StateIndex nearest = maySuggest() ? nearestState(tree, reference) : noState;
    return phrase("there is no state called {}; {}", quote(reference),
                  nearest == noState ? phrase("add it, or name another")
                                     : phrase("did you mean {}?", quote(tree.shortestReference(nearest))));
}

std::string Scope::ambiguousState(std::string_view reference, const StateTree::Match& match) const {
    return phrase("{} fits both {} and {}; write the full path of the one you mean", quote(reference),
                  quote(m_definition.tree.path(match.state)), quote(m_definition.tree.path(match.rival)));
}

std::string Scope::unknownName(const std::string& name, std::span<const std::string_view> builtIns) const {
    if (findParam(name) >= 0) {
        return phrase("{} is an event's param; write event.{}", quote(name), name);
    }
    if (findEvent(name) >= 0) {
        return phrase("{} is an event; to send it write: send {}", quote(name), name);
    }
    for (const Definition::Enumeration& enumeration : m_definition.enums) {
        if (enumeration.has(name)) {
            return phrase("{} is a value of an enum; write {}.{}", quote(name), enumeration.name, name);
        }
    }
    for (const std::string& prefix : m_prefixesInUse) {
        if (find(prefix + name)) {
            return phrase("{} is local to an included chart; to share it, take its 'local' away",
                          quote(name));
        }
    }
    Suggestion suggestion(name);
    if (maySuggest()) {
        considerAll(suggestion, m_definition.variables);
        considerAll(suggestion, m_definition.enums);
        considerAll(suggestion, m_definition.constants);
        considerAll(suggestion, m_definition.host);
        considerAll(suggestion, m_definition.guards);
        considerAll(suggestion, m_definition.actions);
        for (const std::string_view builtIn : builtIns) {
            suggestion.consider(builtIn);
        }
    }
    const bool isState = m_definition.tree.find(name).state != noState;
    return phrase("{} is not declared; {}", quote(name),
                  isState ? phrase("to test the state, write in({})", name)
                          : suggestion.advice(phrase("declare it")));
}

std::string Scope::unknownEvent(const std::string& name) const {
    Suggestion suggestion(name);
    if (maySuggest()) {
        considerAll(suggestion, m_definition.events);
        suggestion.consider(tickEventName);
        suggestion.consider(ownDoneEventName);
        suggestion.consider(failedEventName);
    }
    return phrase("the event {} is not declared; {}", quote(name), suggestion.advice(phrase("declare it")));
}

std::string Scope::unknownParam(const std::string& name) const {
    Suggestion suggestion(name);
    if (maySuggest()) {
        considerAll(suggestion, m_definition.params);
    }
    return phrase("no event has a param called {}; {}", quote(name),
                  suggestion.advice(phrase("add it to an event")));
}

} // namespace statewick::inline charts
