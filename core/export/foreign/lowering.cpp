#include "core/export/foreign/lowering.h"

#include "core/base/phrase.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/conditions.h"
#include "core/export/foreign/self_contained.h"
#include "core/export/foreign/stand_ins.h"

#include <algorithm>

namespace statewick::foreign {
namespace {

class Lowering {
public:
    using Edge = Definition::Transition;

    explicit Lowering(Conversion& conversion)
        : m_conversion(conversion), m_chart(withCodeSelfContained(conversion.original())),
          m_tree(m_chart.tree), m_edges(m_chart.states.size()), m_interruptCounts(m_chart.states.size()) {
        for (StateIndex state = rootState; state < m_tree.size(); ++state) {
            if (m_chart.states[state].leaveIf) {
                m_vetoing.push_back(state);
            }
        }
    }

    Definition lower(RootTransitions rootTransitions) {
        replaceRations(m_chart, m_conversion);
        sortBySource(rootTransitions);
        for (StateIndex state = rootState; state < m_tree.size(); ++state) {
            replaceWeights(m_edges[state]);
            m_interruptCounts[state] = std::ranges::count_if(m_edges[state], &Edge::first);
        }
        // Inner states go first, so that they see the guards around them as they were written.
        for (StateIndex state = m_tree.size() - 1; state >= rootState && !m_conversion.isTooLarge();
             --state) {
            for (Edge& edge : m_edges[state]) {
                yieldToInterrupts(edge);
            }
            replaceVetoes(state);
        }
        for (StateIndex state = rootState; state < m_tree.size(); ++state) {
            finish(state);
        }
        return std::move(m_chart);
    }

private:
    void require(Edge& edge, const SharedCode& condition) {
        constexpr std::size_t bytesPerLetter = 4;
        if (condition && m_conversion.spend(bytesPerLetter * condition->text.size())) {
            edge.guard = conditions::allOf({edge.guard, condition});
        }
    }

    void requireAll(Edge& edge, const std::vector<SharedCode>& parts) {
        require(edge, conditions::allOf(parts));
    }

    /// The guard of `edge`, for use in another.
    const SharedCode& repeatedGuard(const Edge& edge) {
        if (m_conversion.usesRandomness(edge.guard)) {
            m_conversion.lose(edge,
                              phrase("its guard is repeated on other transitions, where it draws its random "
                                     "numbers again"));
        }
        return edge.guard;
    }

    void replaceRootHistory(std::vector<StateIndex>& states) const {
        if (states.size() == 1 && isHistory(m_chart.kindOf(states[0])) &&
            m_tree.parent(states[0]) == rootState) {
            states = m_chart.states[states[0]].initial;
        }
    }

    /// Marks the outcomes of tasks, and drops those that never come. Returns whether it can still be taken.
    bool settleOutcomes(Edge& edge) const {
        using Kind = Definition::Trigger::Kind;
        for (Definition::Trigger& trigger : edge.triggers) {
            if (trigger.kind == Kind::Failed) {
                trigger.doneState = edge.source;
            } else if (trigger.kind == Kind::Done && m_chart.states[trigger.doneState].task) {
                trigger.name = ownDoneEventName;
            }
        }
        // The chart's own done event is never raised, and only its own state hears of a task.
        const auto neverComes = [&](const Definition::Trigger& each) {
            return each.doneState == rootState || (isTaskOutcome(each) && each.doneState != edge.source);
        };
        return std::erase_if(edge.triggers, neverComes) == 0 || !edge.triggers.empty();
    }

    void sortBySource(RootTransitions rootTransitions) {
        std::vector<Edge> ofRoot;
        for (Edge& edge : std::exchange(m_chart.transitions, {})) {
            if (!settleOutcomes(edge)) {
                continue;
            }
            // A timer has no rival, and those that are due together fire in the order of the chart's list.
            edge.first = edge.first && !(edge.after && edge.triggers.empty());
            if (edge.pop) {
                m_conversion.leaveOut(
                    edge, phrase("only Statewick has a stack to go back by, so this is left out"));
            } else if (edge.source == rootState) {
                ofRoot.push_back(std::move(edge));
            } else {
                add(std::move(edge));
            }
        }
        const auto needsAGuard = [&](const Edge& edge) {
            return !edge.except.empty() ||
                   (edge.sparesItsTargets() &&
                    conditions::isActive(m_chart, edge.targets.front(), rootState)->tree.op == Op::InState);
        };
        const bool spreads =
            (rootTransitions == RootTransitions::Spread || std::ranges::any_of(ofRoot, needsAGuard)) &&
            !m_chart.isParallel(rootState) &&
            std::ranges::none_of(ofRoot, [](const Edge& edge) { return edge.after != nullptr; });
        for (const StateIndex state :
             spreads ? writtenChildren(m_chart, rootState) : std::vector{rootState}) {
            inherit(state, ofRoot);
        }
        for (std::vector<Edge>& edges : m_edges) {
            std::ranges::stable_sort(edges, {},
                                     [](const Edge& edge) { return std::pair(!edge.first, !edge.weight); });
        }
    }

    void inherit(StateIndex state, const std::vector<Edge>& ofRoot) {
        constexpr std::size_t bytesPerCopy = 80;
        const StateKind kind = m_chart.kindOf(state);
        if (kind == StateKind::Final || !m_conversion.spend(bytesPerCopy * ofRoot.size())) {
            return;
        }
        const bool isLeftAtOnce = kind == StateKind::Choice && !m_chart.states[state].leaveIf;
        const std::vector<Edge> own = std::exchange(m_edges[state], {});
        for (const bool takesInterrupts : {true, false}) {
            for (Edge copy : ofRoot) {
                const bool isNeverTried =
                    (isLeftAtOnce && !copy.isEventless()) || (!copy.first && isShadowed(copy, own));
                if (copy.first == takesInterrupts && !isNeverTried) {
                    copy.source = state;
                    add(std::move(copy), state != rootState);
                }
            }
            if (takesInterrupts) {
                m_edges[state].insert(m_edges[state].end(), own.begin(), own.end());
            }
        }
    }

    static bool isShadowed(const Edge& edge, const std::vector<Edge>& earlier) {
        return std::ranges::any_of(earlier, [&](const Edge& rival) {
            return !rival.guard && !rival.weight && competeForAnEvent(rival, edge) &&
                   takesAllEventsOf(rival, edge);
        });
    }

    static bool takesAllEventsOf(const Edge& wide, const Edge& narrow) {
        return std::ranges::all_of(narrow.triggers,
                                   [&](const Definition::Trigger& each) { return listensTo(wide, each); });
    }

    /// With what a wildcard asks for as part of its guard.
    void add(Edge edge, bool isCopyFromRoot = false) {
        const auto activity = [&](const std::vector<StateIndex>& states) {
            std::vector<SharedCode> parts;
            parts.reserve(states.size());
            for (const StateIndex state : states) {
                parts.push_back(conditions::isActive(m_chart, state, edge.source));
            }
            return parts;
        };
        std::vector<SharedCode> parts{conditions::negation(conditions::anyOf(activity(edge.except)))};
        if (edge.sparesItsTargets()) {
            parts.push_back(conditions::negation(conditions::allOf(activity(edge.targets))));
        }
        parts.push_back(edge.guard);
        edge.guard = conditions::allOf(parts);
        edge.except.clear();
        edge.internal = !isCopyFromRoot && (edge.internal || edge.wildcard);
        edge.wildcard = edge.reenter = edge.source == rootState;
        edge.push = edge.forget = false;
        replaceRootHistory(edge.targets);
        edge.resume = edge.resume && std::ranges::any_of(edge.targets, [&](StateIndex target) {
                          return isHistory(m_chart.kindOf(target));
                      });
        m_edges[edge.source].push_back(std::move(edge));
    }

    void replaceWeights(std::vector<Edge>& edges) {
        for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
            const auto end = std::find_if(edge, edges.end(), [](const Edge& each) { return !each.weight; });
            if (edge == end || m_conversion.isTooLarge()) {
                continue;
            }
            m_conversion.lose(*edge,
                              phrase("its weight becomes a guard with the same odds, which draws other "
                                     "random numbers"));
            repeatedGuard(*edge);
            const SharedCode wins = conditions::winsTheDraw({edge, end});
            edge->guard = edge->weight = nullptr;
            require(*edge, wins);
        }
    }

    void yieldToInterrupts(Edge& edge) {
        std::vector<SharedCode> parts;
        for (StateIndex outer = edge.source; outer != rootState && !m_conversion.isTooLarge();) {
            outer = m_tree.parent(outer);
            for (const Edge& interrupt : std::span(m_edges[outer]).first(m_interruptCounts[outer])) {
                if (competeForAnEvent(interrupt, edge)) {
                    parts.push_back(conditions::negation(
                        conditions::allOf({isSharedEvent(interrupt, edge), repeatedGuard(interrupt)})));
                }
            }
        }
        // Its own guard comes last, since it is not even asked when an interrupt is taken, and might fault.
        if (!parts.empty()) {
            parts.push_back(std::exchange(edge.guard, nullptr));
            requireAll(edge, parts);
        }
    }

    /// Whether the event that `edge` is tried for is one that the interrupt takes too.
    SharedCode isSharedEvent(const Edge& interrupt, const Edge& edge) {
        if (takesAllEventsOf(interrupt, edge)) {
            return nullptr;
        }
        if (m_chart.openEvents) {
            m_conversion.lose(interrupt, phrase("it does not go first for events that are not declared"));
        }
        if (m_events.empty()) {
            m_events = everyKnownEvent(m_chart);
            m_events.push_back({Definition::Trigger::Kind::Tick});
        }
        m_conversion.spend(m_events.size());
        std::vector<SharedCode> shared;
        for (const Definition::Trigger& event : m_events) {
            if (listensTo(interrupt, event) && listensTo(edge, event)) {
                shared.push_back(conditions::isEvent(m_chart.describe(event)));
            }
        }
        return conditions::anyOf(shared);
    }

    /// Whether every state that the transition would leave lets it.
    SharedCode mayLeave(const Edge& edge) {
        if (edge.targets.empty() || edge.force || m_vetoing.empty()) {
            return nullptr;
        }
        std::vector<SharedCode> parts;
        // What is active below the domain lies in the child that holds the source, unless all may be.
        StateIndex scope = m_chart.domainOf(edge, edge.targets);
        StateIndex from = scope + 1;
        if (scope != edge.source && !m_chart.isParallel(scope)) {
            from = scope = m_tree.childToward(scope, edge.source);
        }
        for (auto state = std::ranges::lower_bound(m_vetoing, from);
             state != m_vetoing.end() && *state < m_tree.end(scope) && m_conversion.spend(1); ++state) {
            parts.push_back(
                conditions::anyOf({conditions::negation(conditions::isActive(m_chart, *state, edge.source)),
                                   m_chart.states[*state].leaveIf}));
        }
        return conditions::allOf(parts);
    }

    bool hasOuterRival(const Edge& edge) const {
        for (StateIndex outer = edge.source; outer != rootState;) {
            outer = m_tree.parent(outer);
            if (std::ranges::any_of(m_edges[outer], [&](const Edge& rival) {
                    return !rival.first && competeForAnEvent(rival, edge);
                })) {
                return true;
            }
        }
        return false;
    }

    /// An event whose transition is vetoed does not fall through, so a transition that does nothing takes it.
    void replaceVetoes(StateIndex state) {
        std::vector<Edge> edges = std::exchange(m_edges[state], {});
        for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
            const SharedCode allowed = conditions::isNever(edge->guard) ? nullptr : mayLeave(*edge);
            require(m_edges[state].emplace_back(*edge), allowed);
            if (!allowed) {
                continue;
            }
            if (returnsToHistoryFromWithin(m_chart, *edge)) {
                m_conversion.lose(*edge,
                                  phrase("it asks 'leaveIf' of states that the history may keep active"));
            }
            const auto competes = [&](const Edge& rival) { return competeForAnEvent(rival, *edge); };
            if (edge->isEventless()) {
                holdBackLater(*edge, {edge + 1, edges.end()});
            } else if (std::any_of(edge + 1, edges.end(), competes) || hasOuterRival(*edge)) {
                Edge& absorber = m_edges[state].emplace_back(*edge);
                absorber.guard = repeatedGuard(*edge);
                absorber.targets.clear();
                absorber.action = nullptr;
            }
        }
    }

    /// An eventless transition that does nothing would be taken for ever.
    void holdBackLater(const Edge& vetoed, std::span<Edge> later) {
        for (Edge& rival : later) {
            if (rival.isEventless()) {
                require(rival, conditions::negation(repeatedGuard(vetoed)));
            }
        }
        if (hasOuterRival(vetoed)) {
            m_conversion.lose(vetoed,
                              phrase("when 'leaveIf' refuses it, an eventless transition further out is "
                                     "tried in its place"));
        }
    }

    void finish(StateIndex index) {
        Definition::State& state = m_chart.states[index];
        bool hasElse = false;
        for (Edge& edge : m_edges[index]) {
            if (conditions::isNever(edge.guard)) {
                continue;
            }
            hasElse = hasElse || (edge.isEventless() && !edge.guard && !edge.targets.empty());
            edge.first = edge.force = false;
            edge.internal =
                edge.internal && !m_tree.isLeaf(index) && !m_chart.isParallel(index) && !edge.targets.empty();
            m_chart.transitions.push_back(std::move(edge));
        }
        if (state.kind == StateKind::Choice && !hasElse) {
            state.kind = StateKind::Ordinary;
        }
        state.leaveIf = nullptr;
        replaceRootHistory(state.initial);
    }

    Conversion& m_conversion;
    Definition m_chart;
    const StateTree& m_tree;
    /// For each state, with its interrupts first.
    std::vector<std::vector<Edge>> m_edges;
    std::vector<std::size_t> m_interruptCounts;
    std::vector<StateIndex> m_vetoing;
    std::vector<Definition::Trigger> m_events;
};

} // namespace

Definition lowered(Conversion& conversion, RootTransitions rootTransitions) {
    return Lowering(conversion).lower(rootTransitions);
}

} // namespace statewick::foreign
