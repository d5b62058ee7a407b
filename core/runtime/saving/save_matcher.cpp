#include "core/runtime/saving/save_matcher.h"

#include <algorithm>

namespace statewick {

namespace {

template <class Element>
bool wasKnownAs(const Element& element, const std::string& id) {
    return std::ranges::find(element.formerIds, id) != element.formerIds.end();
}

/// The position of the item with the saved identity, or else of the one with the saved name, or -1.
template <class Named>
int findRenamed(const std::vector<Named>& items, std::string_view id, std::string_view name) {
    auto found = std::ranges::find(items, id.empty() ? name : id, identityOf<Named>);
    if (found == items.end()) {
        found = std::ranges::find(items, name, &Named::name);
    }
    return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

} // namespace

SaveMatcher::SaveMatcher(const SavedMachine& saved, const Program& program)
    : m_saved(saved), m_program(program), m_definition(program.definition()) {
    for (StateIndex state = rootState + 1; state < m_definition.tree.size(); ++state) {
        m_states.emplace(m_definition.states[state].id, state);
    }
    for (int index = 0; program.features().rations && std::cmp_less(index, m_definition.transitions.size());
         ++index) {
        if (m_definition.transitions[index].isRationed()) {
            m_rations.emplace(m_definition.transitions[index].id, index);
        }
    }
}

StateIndex SaveMatcher::state(const std::string& id) const {
    if (id.empty()) {
        return rootState;
    }
    if (const auto found = m_states.find(id); found != m_states.end()) {
        return found->second;
    }
    // Of several states that were given one id, the path tells which the save means.
    const auto path = m_saved.paths.find(id);
    const StateIndex there = path == m_saved.paths.end() ? noState : m_definition.tree.atPath(path->second);
    return there != noState && wasKnownAs(m_definition.states[there], id) ? there : noState;
}

int SaveMatcher::variable(const SavedMachine::Field& saved) const {
    const std::vector<Definition::Field>& variables = m_definition.variables;
    const int namesake = m_program.findVariable(saved.name);
    if (saved.id.empty() || (namesake >= 0 && (variables[namesake].id == saved.id ||
                                               wasKnownAs(variables[namesake], saved.id)))) {
        return namesake;
    }
    const auto found = std::ranges::find(variables, saved.id, &Definition::Field::id);
    return found == variables.end() ? -1 : static_cast<int>(found - variables.begin());
}

int SaveMatcher::event(const SavedMachine::Waiting& saved) const {
    return findRenamed(m_definition.events, saved.eventId, saved.event);
}

int SaveMatcher::param(int event, const SavedMachine::Field& saved) const {
    return findRenamed(m_definition.events[event].params, saved.id, saved.name);
}

int SaveMatcher::timer(StateIndex source, const std::string& transition) const {
    std::vector<int> former;
    for (const int index : m_program.facts(source).timers) {
        if (m_definition.transitions[index].id == transition) {
            return index;
        }
        if (wasKnownAs(m_definition.transitions[index], transition)) {
            former.push_back(index);
        }
    }
    // Format 1 gave a repeated id to the first that had it.
    return former.size() == 1 || (!former.empty() && m_saved.formatVersion == 1) ? former.front() : -1;
}

int SaveMatcher::ration(const std::string& transition) const {
    const auto found = m_rations.find(transition);
    return found == m_rations.end() ? -1 : found->second;
}

std::optional<Value> SaveMatcher::value(const SavedMachine::Field& saved,
                                        const Definition::Field& field) const {
    std::optional<Value> value = saved.value.as(field.type);
    if (!value || field.enumeration < 0) {
        return value;
    }
    const std::vector<Definition::Enumeration::Item>& values = m_definition.enums[field.enumeration].values;
    const int position = findRenamed(values, saved.valueId, value->text());
    return position < 0 ? std::nullopt : std::optional(Value(values[position].name));
}

} // namespace statewick
