#include "program.h"

#include "entry_planner.h"

#include <algorithm>

namespace statewick {
namespace {

/// Tables can grow as states times events. Past this much work, the step works things out as it goes.
constexpr std::size_t tableBudget = 2'000'000;

template <class Named>
std::unordered_map<std::string_view, int> indexByName(const std::vector<Named>& items) {
    std::unordered_map<std::string_view, int> indices;
    for (const Named& item : items) {
        indices.emplace(item.name, static_cast<int>(&item - items.data()));
    }
    return indices;
}

} // namespace

Program::Program(Definition definition)
    : m_definition(std::move(definition)), m_self(Value::agent(m_definition.name)),
      m_tickName(std::string(tickEventName)), m_routes(m_definition.transitions.size()),
      m_facts(m_definition.states.size()), m_leaves(m_definition.tree.size()),
      m_ticking(m_definition.tree.size()) {
    indexDeclarations();
    studyStates();
    studyTransitions();
    planEntries();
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
    m_mostParams = m_definition.openEvents ? 1 : 0;
    for (const Definition::Event& event : m_definition.events) {
        m_eventNames.emplace_back(event.name);
        std::vector<int>& own = m_eventParams.emplace_back();
        for (const Definition::Field& param : event.params) {
            own.push_back(findIn(params, param.name));
        }
        m_mostParams = std::max(m_mostParams, own.size());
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
            holdsParallel.set(std::max(tree.parent(state), rootState));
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

void Program::planEntries() {
    std::vector<StateIndex> scratch;
    std::vector<std::pair<std::size_t, std::size_t>> ranges(m_routes.size());
    std::size_t work = 0;
    for (std::size_t index = 0; index < m_routes.size(); ++index) {
        const Definition::Transition& transition = m_definition.transitions[index];
        const auto isHistoryState = [this](StateIndex state) {
            return isHistory(m_definition.kindOf(state));
        };
        if (transition.targets.empty() || std::ranges::any_of(transition.targets, isHistoryState)) {
            continue;
        }
        m_routes[index].domain = m_definition.domainOf(transition, transition.targets);
        if (work > tableBudget) {
            continue;
        }
        const std::size_t begin = m_entered.size();
        EntryPlanner planner(*this, nullptr, scratch);
        planner.plan(m_routes[index].domain, transition.targets, m_entered);
        work += m_entered.size() - begin;
        if (planner.metHistory()) {
            m_entered.resize(begin);
        }
        ranges[index] = {begin, m_entered.size() - begin};
    }
    for (std::size_t index = 0; index < m_routes.size(); ++index) {
        m_routes[index].entered = std::span(m_entered).subspan(ranges[index].first, ranges[index].second);
    }
}

void Program::tabulateCandidates() {
    const StateTree& tree = m_definition.tree;
    std::vector<std::size_t> inherited(tree.size());
    std::size_t work = 0;
    for (StateIndex state = rootState; state < tree.size(); ++state) {
        inherited[state] =
            1 + m_facts[state].transitions.size() + (state == rootState ? 0 : inherited[tree.parent(state)]);
        work += inherited[state] * m_columnCount;
    }
    if (work > tableBudget) {
        return;
    }
    std::vector<Event> columns{{Event::Kind::None}, {Event::Kind::Tick}};
    for (int event = 0; std::cmp_less(event, m_eventNames.size()); ++event) {
        columns.push_back({Event::Kind::Declared, event});
    }
    std::vector<int> found;
    m_candidateStarts.push_back(0);
    for (StateIndex state = rootState; state < tree.size(); ++state) {
        for (const Event event : columns) {
            if (m_leaves.test(state)) {
                collectCandidates(state, event, {}, found);
                m_candidates.insert(m_candidates.end(), found.begin(), found.end());
            }
            m_candidateStarts.push_back(static_cast<std::uint32_t>(m_candidates.size()));
        }
    }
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
