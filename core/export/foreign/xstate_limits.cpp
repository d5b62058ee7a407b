#include "core/export/foreign/xstate_limits.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compile/graph.h"
#include "core/export/foreign/chart_facts.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::foreign {
namespace {

class XstateInspector {
public:
    using Edge = Definition::Transition;

    XstateInspector(const Definition& chart, Conversion& conversion)
        : m_chart(chart), m_tree(chart.tree), m_conversion(conversion),
          m_transitions(transitionsBySource(chart)), m_eventless(chart.states.size()),
          m_forkingAround(chart.states.size(), noState) {
        for (const Edge& edge : chart.transitions) {
            for (StateIndex state = edge.source; edge.isEventless() && state != noState;
                 state = m_tree.parent(state)) {
                m_eventless[state].acting += edge.action ? 1 : 0;
                m_eventless[state].moving += !edge.targets.empty() && state != edge.source ? 1 : 0;
            }
        }
        for (StateIndex state = rootState; state < m_tree.size(); ++state) {
            const std::vector<StateIndex> children = m_tree.children(state);
            const bool forks =
                std::ranges::count_if(children, [&](StateIndex child) { return chart.isRegion(child); }) > 1;
            for (const StateIndex child : children) {
                m_forkingAround[child] = forks ? state : m_forkingAround[state];
            }
        }
    }

    void inspect() {
        inspectNames();
        if (m_chart.isParallel(rootState) && canFinish(m_chart, rootState)) {
            m_conversion.lose(rootState,
                              phrase("XState ends the machine once all its regions have finished"));
        }
        for (StateIndex state = rootState; state < m_tree.size(); ++state) {
            inspectState(state);
            inspectTimers(state);
        }
        for (const Edge& edge : m_chart.transitions) {
            inspectCode(edge);
            if (edge.isEventless()) {
                inspectOrder(edge);
            } else if (!edge.after) {
                inspectOuterRivals(edge);
            }
        }
    }

private:
    /// Of the eventless transitions in a state: how many have a block, and how many below it have a target.
    struct EventlessCounts {
        int acting = 0;
        int moving = 0;
    };

    static std::string inInsideABlock() {
        return phrase("XState cannot answer in() during a step, so the statements that ask it are left out");
    }

    void inspectNames() {
        for (const Definition::Event& event : m_chart.events) {
            if (event.name.find('*') != std::string::npos || coversEvent("xstate", event.name) ||
                event.name == "__proto__") {
                m_conversion.lose(
                    rootState, phrase("the event name {} means something else to XState", quote(event.name)));
            }
            if (std::ranges::count(event.params, "type", &Definition::Field::name) > 0) {
                m_conversion.lose(rootState,
                                  phrase("the param 'type' of {} is hidden by the event's own type in XState",
                                         quote(event.name)));
            }
        }
    }

    void inspectState(StateIndex index) {
        const Definition::State& state = m_chart.states[index];
        if (!isHistory(state.kind) && !startsAsItsChildrenDo(m_chart, index)) {
            m_conversion.lose(
                index, phrase("XState's 'initial' names a child, which then starts as it does by itself"));
        }
        if (m_conversion.uses(state.entry, Op::InState) || m_conversion.uses(state.exit, Op::InState)) {
            m_conversion.lose(index, inInsideABlock());
        }
        if (m_conversion.uses(state.task, Op::InState)) {
            m_conversion.lose(index,
                              phrase("XState cannot answer in() for a task, so its arguments are left out"));
        }
        const std::vector<StateIndex> children = m_tree.children(index);
        const auto isParallel = [&](StateIndex child) { return m_chart.isParallel(child); };
        if (index == rootState || !isParallel(index) || std::ranges::none_of(children, isParallel) ||
            !canFinish(m_chart, index)) {
            return;
        }
        m_conversion.spend(m_chart.transitions.size());
        for (const Edge& edge : m_chart.transitions) {
            if (listensTo(edge, {Definition::Trigger::Kind::Done, {}, index})) {
                m_conversion.lose(
                    edge,
                    phrase(
                        "XState also finishes a parallel state when a parallel region of it finishes last"));
            }
        }
    }

    void inspectTimers(StateIndex state) {
        std::unordered_set<std::string> staying;
        for (const Edge* edge : m_transitions[state]) {
            if (!edge->after) {
                continue;
            }
            const std::optional<Value> fixed = constantValue(m_chart, edge->after->tree);
            const std::string delay = fixed ? toLiteral(*fixed) : edge->after->text;
            if (staying.contains(delay)) {
                m_conversion.lose(*edge,
                                  phrase("of a state's timers with the same delay, XState takes only one"));
            }
            if (edge->targets.empty() || m_chart.domainOf(*edge, edge->targets) == state) {
                staying.insert(delay);
            }
        }
    }

    void inspectCode(const Edge& edge) {
        if (edge.guard && !isXstateGuard(m_chart, m_conversion, edge.guard->tree)) {
            m_conversion.lose(
                edge,
                phrase("XState can ask in() only under 'and', 'or' and 'not', so this guard never holds"));
        }
        if (m_conversion.uses(edge.after, Op::InState)) {
            m_conversion.leaveOut(edge, phrase("XState cannot answer in() for a delay, so this is left out"));
        }
        if (m_conversion.uses(edge.action, Op::InState)) {
            m_conversion.lose(edge, inInsideABlock());
        }
    }

    /// Once one region takes an event, XState offers it to no state around the regions.
    void inspectOuterRivals(const Edge& inner) {
        for (StateIndex outer = m_forkingAround[inner.source]; outer != noState;
             outer = m_tree.parent(outer)) {
            for (const Edge* rival : m_transitions[outer]) {
                if (competeForAnEvent(*rival, inner) && mayOutlast(*rival, inner)) {
                    m_conversion.lose(
                        *rival,
                        phrase("XState skips this whenever one of the regions inside takes the event"));
                }
            }
        }
    }

    /// Whether `outer` can have an effect in a microstep for which `inner` was chosen too.
    bool mayOutlast(const Edge& outer, const Edge& inner) const {
        if (outer.targets.empty()) {
            return outer.action != nullptr;
        }
        // A region further out may put the inner one out of the running, and leave the outer one in.
        return inner.targets.empty() || (m_forkingAround[outer.source] != noState &&
                                         m_tree.isInside(m_chart.domainOf(outer, outer.targets),
                                                         m_chart.domainOf(inner, inner.targets)));
    }

    /// XState tries eventless transitions in the order that their states were entered in.
    void inspectOrder(const Edge& edge) {
        const StateIndex domain = edge.targets.empty() ? edge.source : m_chart.domainOf(edge, edge.targets);
        bool matters = false;
        for (StateIndex fork = m_forkingAround[edge.source]; fork != noState; fork = m_forkingAround[fork]) {
            const StateIndex region = m_tree.childToward(fork, edge.source);
            const auto movesAlone = [](const Edge* each) {
                return each->isEventless() && !each->targets.empty();
            };
            const auto movingHere =
                m_eventless[region].moving + std::ranges::count_if(m_transitions[region], movesAlone);
            matters = matters || (edge.action && m_eventless[fork].acting > m_eventless[region].acting) ||
                      (m_tree.isAtOrInside(fork, domain) && m_eventless[fork].moving > movingHere);
        }
        for (StateIndex outer = m_forkingAround[edge.source]; edge.action && outer != noState;
             outer = m_tree.parent(outer)) {
            matters = matters || std::ranges::any_of(m_transitions[outer], [](const Edge* each) {
                          return each->isEventless() && each->action;
                      });
        }
        if (matters) {
            m_conversion.lose(edge,
                              phrase("XState may try the eventless transitions of regions in another order"));
        }
    }

    const Definition& m_chart;
    const StateTree& m_tree;
    Conversion& m_conversion;
    TransitionsBySource m_transitions;
    std::vector<EventlessCounts> m_eventless;
    /// For each state, the nearest around it that has two regions or more.
    std::vector<StateIndex> m_forkingAround;
};

} // namespace

void listXstateDepartures(const Definition& chart, Conversion& conversion) {
    XstateInspector(chart, conversion).inspect();
}

bool isXstateGuard(const Definition& chart, const Conversion& conversion, const Node& condition) {
    if (condition.op == Op::InState || !conversion.uses(condition, Op::InState)) {
        return true;
    }
    if (condition.op == Op::Guard) {
        return isXstateGuard(chart, conversion, chart.guards[condition.index].code->tree);
    }
    return (condition.op == Op::And || condition.op == Op::Or || condition.op == Op::Not) &&
           std::ranges::all_of(condition.args, [&](const Node& operand) {
               return isXstateGuard(chart, conversion, operand);
           });
}

} // namespace statewick::foreign
