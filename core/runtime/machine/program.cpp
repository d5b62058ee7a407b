#include "core/runtime/machine/program.h"

#include <algorithm>

namespace statewick {

std::size_t Program::NameHash::operator()(std::string_view name) const noexcept {
    std::uint32_t hash = 2166136261U;
    for (const char byte : name) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
    }
    return hash;
}

template <class Named>
Program::NameIndex Program::indexByName(const std::vector<Named>& items) {
    NameIndex indices;
    for (const Named& item : items) {
        indices.emplace(item.name, static_cast<int>(&item - items.data()));
    }
    return indices;
}

Program::Program(Definition definition)
    : m_definition(std::move(definition)), m_self(Value::agent(m_definition.name)),
      m_tickName(std::string(tickEventName)), m_routes(m_definition.transitions.size()),
      m_facts(m_definition.states.size()), m_leaves(m_definition.tree.size()),
      m_ticking(m_definition.tree.size()) {
    indexDeclarations();
    studyStates();
    studyTransitions();
    planEntries();
    findShortcuts();
    tabulateCandidates();
}

int Program::findIn(const NameIndex& names, std::string_view name) {
    const auto found = names.find(name);
    return found == names.end() ? -1 : found->second;
}

Value Program::nameOf(Event event, std::span<const Value> params) const {
    switch (event.kind) {
    case Event::Kind::Tick:
        return m_tickName;
    case Event::Kind::Declared:
        return m_eventNames[event.index];
    case Event::Kind::Undeclared:
        return params.front();
    case Event::Kind::Done:
        return std::string(doneEventPrefix) + m_definition.tree.path(event.index);
    default:
        return Value::zero(Type::String);
    }
}

int Program::paramPosition(int event, int param) const {
    const std::vector<int>& params = m_eventParams[event];
    const auto found = std::ranges::find(params, param);
    return found == params.end() ? -1 : static_cast<int>(found - params.begin());
}

void Program::indexDeclarations() {
    m_events = indexByName(m_definition.events);
    m_variables = indexByName(m_definition.variables);
    m_hostFunctions = indexByName(m_definition.host);
    const NameIndex params = indexByName(m_definition.params);
    // A machine always has a first value, because a SimpleGuard reads it even if it tests nothing.
    m_mostParams = m_definition.openEvents || m_definition.variables.empty() ? 1 : 0;
    for (const Definition::Event& event : m_definition.events) {
        m_eventNames.emplace_back(event.name);
        std::vector<int>& own = m_eventParams.emplace_back();
        for (const Definition::Field& param : event.params) {
            own.push_back(findIn(params, param.name));
        }
        m_mostParams = (std::max)(m_mostParams, own.size());
    }
}

void Program::studyStates() {
    const StateTree& tree = m_definition.tree;
    m_bitCount = tree.size();
    for (StateIndex index = rootState; index < tree.size(); ++index) {
        const Definition::State& state = m_definition.states[index];
        if (isHistory(state.kind)) {
            const StateIndex parent = tree.parent(index);
            StateFacts& owner = m_facts[parent];
            if (owner.memoryBit == 0) {
                owner.memoryBit = m_bitCount;
                m_bitCount += tree.end(parent) - parent;
            }
            owner.remembersDeeply = owner.remembersDeeply || state.kind == StateKind::DeepHistory;
            m_features.history = true;
        } else if (tree.isLeaf(index)) {
            m_leaves.set(index);
        }
        if (state.tick) {
            m_ticking.set(index);
        }
        m_features.leaveIf = m_features.leaveIf || state.leaveIf;
    }
}

void Program::studyTransitions() {
    const StateTree& tree = m_definition.tree;
    BitSet holdsParallel(tree.size());
    for (StateIndex state = tree.size() - 1; state >= rootState; --state) {
        if (m_definition.isParallel(state) || holdsParallel.test(state)) {
            holdsParallel.set(state);
            holdsParallel.set((std::max)(tree.parent(state), rootState));
        }
    }
    int index = 0;
    for (const Definition::Transition& transition : m_definition.transitions) {
        StateFacts& source = m_facts[transition.source];
        (transition.after ? source.timers : source.transitions).push_back(index);
        Route& route = m_routes[index++];
        route.isShared = holdsParallel.test(transition.source);
        route.isWeighted = transition.weight != nullptr;
        route.hasConditions = transition.pop || !transition.except.empty() || transition.sparesItsTargets();
        m_features.eventless = m_features.eventless || transition.isEventless();
        m_features.stacks = m_features.stacks || transition.push;
    }
    // A choice draws among its weighted transitions before it tries the rest.
    for (StateFacts& facts : m_facts) {
        std::stable_partition(facts.transitions.begin(), facts.transitions.end(), [this](int transition) {
            return m_definition.transitions[transition].weight != nullptr;
        });
    }
}

std::span<const int> Program::candidates(StateIndex leaf, Event event, std::span<const Value> params,
                                         std::vector<int>& scratch) const {
    const Column* known = column(event);
    if (!known) {
        return collectCandidates(leaf, event, params, scratch);
    }
    scratch.clear();
    std::ranges::transform(known->of(leaf), std::back_inserter(scratch), &Route::transition);
    return scratch;
}

std::span<const int> Program::collectCandidates(StateIndex leaf, Event event, std::span<const Value> params,
                                                std::vector<int>& found) const {
    found.clear();
    for (StateIndex state = leaf; state != noState; state = m_definition.tree.parent(state)) {
        // The interrupts of each state go ahead of all that was found further in.
        std::ptrdiff_t interrupts = 0;
        for (const int index : m_facts[state].transitions) {
            const Definition::Transition& transition = m_definition.transitions[index];
            if (listensTo(transition, event, params)) {
                found.insert(transition.first ? found.begin() + interrupts++ : found.end(), index);
            }
        }
    }
    return found;
}

bool Program::listensTo(const Definition::Transition& transition, Event event,
                        std::span<const Value> params) const {
    if (event.kind == Event::Kind::None) {
        return transition.triggers.empty();
    }
    return std::ranges::any_of(transition.triggers, [&](const Definition::Trigger& trigger) {
        switch (trigger.kind) {
        case Definition::Trigger::Kind::Any:
            return event.kind != Event::Kind::Tick;
        case Definition::Trigger::Kind::Tick:
            return event.kind == Event::Kind::Tick;
        case Definition::Trigger::Kind::Done:
            return event == Event{Event::Kind::Done, trigger.doneState};
        case Definition::Trigger::Kind::Named:
            break;
        }
        if (event.kind == Event::Kind::Done) {
            return coversEvent(trigger.name, doneEventPrefix);
        }
        return event.kind != Event::Kind::Tick && coversEvent(trigger.name, nameOf(event, params).text());
    });
}

} // namespace statewick
