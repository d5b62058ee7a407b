// What a program works out ahead, so that a step need not.
#include "core/runtime/machine/program.h"

#include "core/runtime/machine/entry_planner.h"

#include <algorithm>

namespace statewick {
namespace {

/// Tables can grow as states times events. Past this much work, the step works things out as it goes.
constexpr std::size_t tableBudget = 2'000'000;

} // namespace

void Program::planEntries() {
    std::vector<StateIndex> scratch;
    std::vector<StateIndex> planned;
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
        planned.clear();
        EntryPlanner planner(*this, nullptr, scratch);
        planner.plan(m_routes[index].domain, transition.targets, planned);
        work += planned.size();
        if (!planner.metHistory()) {
            ranges[index] = {m_entered.size(), planned.size()};
            std::ranges::transform(planned, std::back_inserter(m_entered),
                                   [this](StateIndex state) { return &facts(state); });
        }
    }
    for (std::size_t index = 0; index < m_routes.size(); ++index) {
        m_routes[index].entered = std::span(m_entered).subspan(ranges[index].first, ranges[index].second);
    }
}

void Program::findShortcuts() {
    const StateTree& tree = m_definition.tree;
    std::vector<bool> holdsExitWork(tree.size());
    for (StateIndex index = tree.size() - 1; index >= rootState; --index) {
        const Definition::State& state = m_definition.states[index];
        StateFacts& facts = m_facts[index];
        facts.state = index;
        facts.bit = *BitSet::runOf(index, index + 1);
        facts.entry = m_blocks.of(state.entry);
        facts.exit = m_blocks.of(state.exit);
        facts.tick = m_blocks.of(state.tick);
        facts.hasWorkAfterEntry = !facts.timers.empty() || state.kind == StateKind::Final;
        const bool hasStack = m_features.stacks && m_definition.isRegion(index);
        if (index != rootState && (holdsExitWork[index] || state.exit || !facts.timers.empty() || hasStack)) {
            holdsExitWork[tree.parent(index)] = true;
        }
    }
    for (std::size_t index = 0; index < m_routes.size(); ++index) {
        const Definition::Transition& transition = m_definition.transitions[index];
        Route& route = m_routes[index];
        const bool hasDomain = route.domain != noState;
        const std::optional<SimpleGuard> guard =
            transition.guard ? simplifyGuard(m_definition, transition.guard->tree) : SimpleGuard();
        const bool moves = transition.pop || !transition.targets.empty();
        const auto inside =
            hasDomain ? BitSet::runOf(route.domain + 1, tree.end(route.domain)) : std::nullopt;
        route.simpleGuard = guard.value_or(SimpleGuard());
        route.isGuardSimple = guard.has_value();
        route.transition = static_cast<int>(index);
        route.exited = inside.value_or(BitSet::Run());
        route.action = m_blocks.of(transition.action);
        route.plansEntries = moves && route.entered.empty();
        route.exitsQuietly = inside ? !holdsExitWork[route.domain] : !moves;
        route.consultsMemory = transition.pop || transition.forget || (moves && !hasDomain);
        route.isPlain =
            guard && !route.isShared && !route.hasConditions && !route.isWeighted && !route.consultsMemory;
    }
}

void Program::tabulateCandidates() {
    const StateTree& tree = m_definition.tree;
    std::vector<std::size_t> inherited(tree.size());
    std::size_t work = 0;
    for (StateIndex state = rootState; state < tree.size(); ++state) {
        inherited[state] =
            1 + m_facts[state].transitions.size() + (state == rootState ? 0 : inherited[tree.parent(state)]);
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
                                       [this](int transition) { return &route(transition); });
            }
            starts.push_back(column.candidates.size());
        }
        column.starts.resize(starts.size());
        std::ranges::transform(starts, column.starts.begin(),
                               [&column](std::size_t start) { return column.candidates.data() + start; });
    }
}

} // namespace statewick
