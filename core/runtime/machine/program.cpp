#include "core/runtime/machine/program.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/definition/candidate_order.h"
#include "core/runtime/machine/entry_planner.h"

#include <algorithm>

namespace statewick {
namespace {

/// Tables can grow as states times events. Past this much work, the step works things out as it goes.
constexpr std::size_t tableBudget = 2'000'000;

} // namespace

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
      m_tickName(std::string(tickEventName)), m_transitionFacts(m_definition.transitions.size()),
      m_stateFacts(m_definition.states.size()), m_leaves(m_definition.tree.size()),
      m_ticking(m_definition.tree.size()), m_variants(m_definition.variants.size()),
      m_warned(m_definition.variables.size() + m_definition.params.size() + m_definition.host.size()) {
    indexDeclarations();
    analyzeStates();
    analyzeTransitions();
    analyzeTime();
    planEntries();
    findShortcuts();
    findSimpleMoves();
    tabulateCandidates();
}

Result<std::shared_ptr<const Program>> Program::variant(std::string_view name) const {
    if (m_base) {
        return m_base->variant(name);
    }
    const std::vector<Definition::Variant>& variants = m_definition.variants;
    const auto found = std::ranges::find(variants, name, &Definition::Variant::name);
    if (found == variants.end()) {
        std::vector<std::string> names(variants.size());
        std::ranges::transform(variants, names.begin(), &Definition::Variant::name);
        return Error{names.empty()
                         ? phrase("unknown variant {}; the chart has none", quote(name))
                         : phrase("unknown variant {}; name one of {}", quote(name), join(names, ", "))};
    }
    const std::lock_guard<std::mutex> lock(m_variantsLock);
    std::unique_ptr<Program>& program = m_variants[found - variants.begin()];
    if (!program) {
        program = std::make_unique<Program>(m_definition.inVariant(*found));
        program->m_base = this;
        program->m_variantName = name;
    }
    // A variant lives as long as its base, so whoever holds one holds the base.
    return std::shared_ptr<const Program>(shared_from_this(), program.get());
}

const Definition::Constant* Program::constant(std::string_view name) const {
    const int index = findIn(m_constants, name);
    return index < 0 ? nullptr : &m_definition.constants[index];
}

bool Program::claimWarning(Warned subject, int index) const {
    const std::size_t before = (subject > Warned::Variable ? m_definition.variables.size() : 0) +
                               (subject > Warned::Param ? m_definition.params.size() : 0);
    std::atomic<bool>& isClaimed = base().m_warned[before + index];
    return !isClaimed.load(std::memory_order_relaxed) && !isClaimed.exchange(true);
}

std::span<const Definition::Alarm> Program::alarmsOf(StateIndex timed) const {
    return {std::ranges::lower_bound(m_alarms, timed, {}, &Definition::Alarm::state),
            std::ranges::upper_bound(m_alarms, timed, {}, &Definition::Alarm::state)};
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
    case Event::Kind::TaskDone:
        return std::string(ownDoneEventName);
    case Event::Kind::TaskFailed:
        return std::string(failedEventName);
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
    m_likelyEvents.fill(-1);
    for (const auto& [name, index] : m_events) {
        m_likelyEvents[name.empty() ? 0 : glanceAt(name)] = index;
    }
    m_variables = indexByName(m_definition.variables);
    m_hostFunctions = indexByName(m_definition.host);
    m_constants = indexByName(m_definition.constants);
    m_features.restrictedAnswers =
        std::ranges::any_of(m_definition.host, [](const Definition::HostFunction& function) {
            return function.result && function.result->isRestricted();
        });
    const NameIndex params = indexByName(m_definition.params);
    // A machine always has a first value, because a SimpleGuard reads it even if it tests nothing.
    m_maxParamCount = m_definition.openEvents || m_definition.variables.empty() ? 1 : 0;
    for (const Definition::Event& event : m_definition.events) {
        m_eventNames.emplace_back(event.name);
        std::vector<int>& own = m_eventParams.emplace_back();
        for (const Definition::Field& param : event.params) {
            own.push_back(findIn(params, param.name));
            m_features.restrictedParams = m_features.restrictedParams || param.isRestricted();
        }
        m_maxParamCount = (std::max)(m_maxParamCount, own.size());
    }
}

void Program::analyzeStates() {
    const StateTree& tree = m_definition.tree;
    m_bitCount = tree.size();
    for (StateIndex index = rootState; index < tree.size(); ++index) {
        const Definition::State& state = m_definition.states[index];
        if (isHistory(state.kind)) {
            const StateIndex parent = tree.parent(index);
            StateFacts& owner = m_stateFacts[parent];
            if (owner.historyBit == 0) {
                owner.historyBit = m_bitCount;
                m_bitCount += tree.end(parent) - parent;
            }
            owner.hasDeepHistory = owner.hasDeepHistory || state.kind == StateKind::DeepHistory;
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

void Program::analyzeTransitions() {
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
        StateFacts& source = m_stateFacts[transition.source];
        (transition.after ? source.timers : source.transitions).push_back(index);
        TransitionFacts& facts = m_transitionFacts[index++];
        facts.isShared = holdsParallel.test(transition.source);
        facts.isWeighted = transition.weight != nullptr;
        facts.hasExtraConditions = transition.pop || !transition.except.empty() ||
                                   transition.sparesItsTargets() || transition.isRationed();
        m_features.eventless = m_features.eventless || transition.isEventless();
        m_features.stacks = m_features.stacks || transition.push;
    }
    // A choice draws among its weighted transitions before it tries the rest.
    for (StateFacts& facts : m_stateFacts) {
        std::stable_partition(facts.transitions.begin(), facts.transitions.end(), [this](int transition) {
            return m_definition.transitions[transition].weight != nullptr;
        });
    }
}

void Program::analyzeTime() {
    NameIndex firstWithId;
    for (int index = 0; std::cmp_less(index, m_definition.transitions.size()); ++index) {
        const Definition::Transition& transition = m_definition.transitions[index];
        if (transition.isRationed()) {
            m_rations.resize(m_definition.transitions.size());
            m_rations[index] = firstWithId.try_emplace(transition.id, index).first->second;
            m_features.rations = true;
            m_features.alarms = m_features.alarms || !transition.once;
        }
        m_features.resumingPops = m_features.resumingPops || (transition.resume && transition.pop);
        for (const StateIndex target : transition.targets) {
            if (transition.resume && isHistory(m_definition.kindOf(target))) {
                m_stateFacts[m_definition.tree.parent(target)].isResumable = true;
            }
        }
    }
    m_alarms = m_definition.alarms;
    std::ranges::stable_sort(m_alarms, {}, &Definition::Alarm::state);
    m_features.alarms = m_features.alarms || !m_alarms.empty();
    m_features.workBeforeExits = m_features.history || m_features.stacks || m_features.rations;
}

std::span<const int> Program::candidates(StateIndex leaf, Event event, std::span<const Value> params,
                                         std::vector<int>& scratch) const {
    const Column* known = column(event);
    if (!known) {
        return collectCandidates(leaf, event, params, scratch);
    }
    scratch.clear();
    std::ranges::transform(known->of(leaf), std::back_inserter(scratch), &TransitionFacts::transition);
    return scratch;
}

std::span<const int> Program::collectCandidates(StateIndex leaf, Event event, std::span<const Value> params,
                                                std::vector<int>& found) const {
    listCandidates(m_definition.tree, leaf, found, [&](StateIndex state, const auto& add) {
        for (const int index : m_stateFacts[state].transitions) {
            const Definition::Transition& transition = m_definition.transitions[index];
            if (listensTo(transition, event, params)) {
                add(index, transition.first);
            }
        }
    });
    return found;
}

bool Program::listensTo(const Definition::Transition& transition, Event event,
                        std::span<const Value> params) const {
    if (event.kind == Event::Kind::None) {
        return transition.triggers.empty();
    }
    if (event.isTaskOutcome()) {
        const auto isOwnOutcome = [&](const Definition::Trigger& trigger) {
            return event.kind == Event::Kind::TaskDone ? trigger.doneState == event.index
                                                       : trigger.kind == Definition::Trigger::Kind::Failed;
        };
        return transition.source == event.index && std::ranges::any_of(transition.triggers, isOwnOutcome);
    }
    return std::ranges::any_of(transition.triggers, [&](const Definition::Trigger& trigger) {
        switch (trigger.kind) {
        case Definition::Trigger::Kind::Any:
            return event.kind != Event::Kind::Tick;
        case Definition::Trigger::Kind::Tick:
            return event.kind == Event::Kind::Tick;
        case Definition::Trigger::Kind::Done:
            return event == Event{Event::Kind::Done, trigger.doneState};
        case Definition::Trigger::Kind::Failed:
            return false;
        case Definition::Trigger::Kind::Named:
            break;
        }
        if (event.kind == Event::Kind::Done) {
            return coversEvent(trigger.name, doneEventPrefix);
        }
        return event.kind != Event::Kind::Tick && coversEvent(trigger.name, nameOf(event, params).text());
    });
}

void Program::planEntries() {
    std::vector<StateIndex> scratch;
    std::vector<StateIndex> planned;
    std::vector<std::pair<std::size_t, std::size_t>> ranges(m_transitionFacts.size());
    std::size_t work = 0;
    for (std::size_t index = 0; index < m_transitionFacts.size(); ++index) {
        const Definition::Transition& transition = m_definition.transitions[index];
        const auto isHistoryState = [this](StateIndex state) {
            return isHistory(m_definition.kindOf(state));
        };
        if (transition.targets.empty() || std::ranges::any_of(transition.targets, isHistoryState)) {
            continue;
        }
        m_transitionFacts[index].domain = m_definition.domainOf(transition, transition.targets);
        if (work > tableBudget) {
            continue;
        }
        planned.clear();
        EntryPlanner planner(*this, nullptr, scratch);
        planner.computeEntrySet(m_transitionFacts[index].domain, transition.targets, planned);
        work += planned.size();
        if (!planner.metHistory()) {
            ranges[index] = {m_entered.size(), planned.size()};
            std::ranges::transform(planned, std::back_inserter(m_entered),
                                   [this](StateIndex state) { return &facts(state); });
        }
    }
    for (std::size_t index = 0; index < m_transitionFacts.size(); ++index) {
        m_transitionFacts[index].entered =
            std::span(m_entered).subspan(ranges[index].first, ranges[index].second);
    }
}

void Program::findShortcuts() {
    const StateTree& tree = m_definition.tree;
    std::vector<bool> holdsExitWork(tree.size());
    for (StateIndex index = tree.size() - 1; index >= rootState; --index) {
        const Definition::State& state = m_definition.states[index];
        StateFacts& facts = m_stateFacts[index];
        facts.state = index;
        facts.bit = *BitSet::runOf(index, index + 1);
        facts.entry = m_blocks.of(state.entry);
        facts.exit = m_blocks.of(state.exit);
        facts.tick = m_blocks.of(state.tick);
        const bool isOngoing = !facts.timers.empty() || state.isTimed || state.task;
        facts.hasWorkAfterEntry = isOngoing || state.kind == StateKind::Final;
        const bool hasStack = m_features.stacks && m_definition.isRegion(index);
        if (index != rootState && (holdsExitWork[index] || state.exit || isOngoing || hasStack)) {
            holdsExitWork[tree.parent(index)] = true;
        }
    }
    for (std::size_t index = 0; index < m_transitionFacts.size(); ++index) {
        const Definition::Transition& transition = m_definition.transitions[index];
        TransitionFacts& facts = m_transitionFacts[index];
        const bool hasDomain = facts.domain != noState;
        const std::optional<SimpleGuard> guard =
            transition.guard ? simplifyGuard(m_definition, transition.guard->tree) : SimpleGuard();
        const bool moves = transition.pop || !transition.targets.empty();
        const auto inside =
            hasDomain ? BitSet::runOf(facts.domain + 1, tree.end(facts.domain)) : std::nullopt;
        facts.simpleGuard = guard.value_or(SimpleGuard());
        facts.isGuardSimple = guard.has_value();
        facts.transition = static_cast<int>(index);
        facts.exited = inside.value_or(BitSet::Run());
        facts.action = m_blocks.of(transition.action);
        facts.hasDynamicEntrySet = moves && facts.entered.empty();
        facts.hasNoExitWork = inside ? !holdsExitWork[facts.domain] : !moves;
        facts.dependsOnHistoryOrStack = transition.pop || transition.forget || (moves && !hasDomain);
        facts.needsOnlySimpleGuard = guard && !facts.isShared && !facts.hasExtraConditions &&
                                     !facts.isWeighted && !facts.dependsOnHistoryOrStack;
    }
}

void Program::tabulateCandidates() {
    const StateTree& tree = m_definition.tree;
    std::vector<std::size_t> inherited(tree.size());
    std::size_t work = 0;
    for (StateIndex state = rootState; state < tree.size(); ++state) {
        inherited[state] = 1 + m_stateFacts[state].transitions.size() +
                           (state == rootState ? 0 : inherited[tree.parent(state)]);
        work += inherited[state] * (m_eventNames.size() + 2);
    }
    if (work > tableBudget) {
        return;
    }
    std::vector<Event> columns{{Event::Kind::None}, {Event::Kind::Tick}};
    for (int event = 0; std::cmp_less(event, m_eventNames.size()); ++event) {
        columns.push_back({Event::Kind::Declared, event});
    }
    std::vector<int> found;
    std::vector<std::size_t> starts;
    m_columns.reserve(columns.size());
    for (const Event event : columns) {
        Column& column = m_columns.emplace_back(Column{BitSet(tree.size()), {}, {}});
        starts.assign(1, 0);
        for (StateIndex state = rootState; state < tree.size(); ++state) {
            if (m_leaves.test(state) && !collectCandidates(state, event, {}, found).empty()) {
                column.listeners.set(state);
                std::ranges::transform(found, std::back_inserter(column.candidates),
                                       [this](int transition) { return &transitionFacts(transition); });
            }
            starts.push_back(column.candidates.size());
        }
        column.starts.resize(starts.size());
        std::ranges::transform(starts, column.starts.begin(),
                               [&column](std::size_t start) { return column.candidates.data() + start; });
    }
}

} // namespace statewick
