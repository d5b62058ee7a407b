#include "core/search/run_observer.h"

#include "core/base/text.h"
#include "core/runtime/machine/evaluator.h"
#include "core/runtime/machine/hot_path.h"

#include <algorithm>

namespace statewick::search {

std::vector<StateIndex> leavesOf(const Program& program, const MachineState& state) {
    std::vector<StateIndex> leaves;
    state.bits.forEach(
        rootState, program.definition().tree.size(), [&](StateIndex leaf) { leaves.push_back(leaf); },
        &program.leaves());
    return leaves;
}

RunObserver::RunObserver(const Program& program, MachineState& state, ChoiceEnumerator& choices,
                         Budget& budget, bool judgesRules)
    : m_program(program), m_definition(program.definition()), m_state(state), m_choices(choices),
      m_budget(budget), m_footprints(m_definition), m_rules(m_definition.events.size()),
      m_ignoredGaps(m_definition.states.size()), m_takenIn(m_definition.transitions.size()),
      m_enteredIn(m_definition.states.size()) {
    watchesValues = false;
    for (int rule = 0; judgesRules && std::cmp_less(rule, m_definition.rules.size()); ++rule) {
        const int event = program.findEvent(m_definition.rules[rule].event);
        if (m_definition.rules[rule].kind == RuleKind::Handled && event >= 0) {
            m_rules[event].push_back(rule);
        }
    }
}

void RunObserver::describeRefusals() {
    m_describes = true;
    std::ranges::fill(m_ignoredGaps, std::vector<int>());
}

void RunObserver::eventTaken(Event event, std::span<const Value> /*params*/, bool wasRaised) {
    closeEvent();
    if (!wasRaised) {

        ++macrosteps;
    }
    if (event.isTaskOutcome() && beforeOutcome) [[unlikely]] {
        beforeOutcome();
    }
    ++m_eventsTaken;
    touched |= event.kind == Event::Kind::Tick ? m_footprints.ticks : 0;
    m_event = event;
    m_isAccepted = false;
    m_enabledSources.clear();
    if (event.kind == Event::Kind::Declared && !m_rules[event.index].empty()) {
        judgeRules(event.index);
    }
}

void RunObserver::judgeRules(int event) {
    mayHaveReadEvent = true;
    const StepContext context(m_program, m_state, &m_choices, nullptr);
    for (const int rule : m_rules[event]) {
        const SharedCode& condition = m_definition.rules[rule].condition;
        touched |= m_footprints.rules[rule];
        Evaluator evaluator(context);
        // A condition that faults excuses nothing.
        if (!condition || evaluator.truth(condition->tree) || evaluator.failed()) {
            m_unconfirmed.push_back({.rule = rule, .event = event, .wasFirst = m_eventsTaken == 1});
            if (m_describes) {
                m_unconfirmed.back().leaves = leavesOf(m_program, m_state);
            }
        }
    }
}

void RunObserver::guardJudged(int transition, bool passed) {
    const Definition::Transition& judged = m_definition.transitions[transition];
    touched |= m_footprints.guards[transition];
    if (judged.triggers.empty()) {
        return;
    }
    mayHaveReadEvent = true;
    if (passed) {
        m_enabledSources.push_back(judged.source);
    } else if (m_event.kind == Event::Kind::Declared &&
               std::ranges::count(m_ignoredGaps[judged.source], m_event.index) == 0) {
        m_unconfirmed.push_back({-1, judged.source, m_event.index, m_eventsTaken == 1});
        if (m_describes) {
            m_unconfirmed.back().values = valuesReadBy(judged.guard->tree);
        }
    }
}

void RunObserver::vetoed(int transition, StateIndex /*by*/) {
    mayHaveReadEvent = true;
    if (!m_definition.transitions[transition].isEventless()) {
        m_enabledSources.push_back(m_definition.transitions[transition].source);
    }
}

STATEWICK_HOT_PATH void RunObserver::transitionTaken(int transition) {
    const Definition::Transition& chosen = m_definition.transitions[transition];
    mayHaveReadEvent = true;
    touched |= m_footprints.actions[transition];
    cost += chosen.cost;
    if (std::exchange(m_takenIn[transition], m_run) != m_run) {
        taken.push_back(transition);
    }
    if (!m_unconfirmed.empty() && !chosen.isEventless()) {
        m_isAccepted = true;
        m_enabledSources.push_back(chosen.source);
    }
}

void RunObserver::confirmRefusals() {
    const StateTree& tree = m_definition.tree;
    const auto isExcused = [&](const Refusal& refusal) {
        if (refusal.rule >= 0) {
            return m_isAccepted;
        }
        return std::ranges::any_of(m_enabledSources, [&](StateIndex other) {
            return tree.isAtOrInside(refusal.source, other) || tree.isInside(other, refusal.source);
        });
    };
    for (Refusal& refusal : m_unconfirmed) {
        if (isExcused(refusal)) {
            continue;
        }
        refusal.wasAccepted = m_isAccepted;
        const auto same =
            std::ranges::find_if(refusals, [&](const Refusal& other) { return other.isSameAs(refusal); });
        if (same == refusals.end()) {
            refusals.push_back(std::move(refusal));
        } else {
            same->values.insert(same->values.end(), refusal.values.begin(), refusal.values.end());
        }
    }
    m_unconfirmed.clear();
}

std::vector<std::string> RunObserver::valuesReadBy(const Node& guard) const {
    const StepContext context(m_program, m_state, &m_choices, nullptr);
    std::vector<std::string> lines;
    anyNode(m_definition, guard, [&](const Node& part) {
        if (part.op == Op::Variable || part.op == Op::Param) {
            const std::string name = part.op == Op::Param ? "event." + m_definition.params[part.index].name
                                                          : m_definition.variables[part.index].name;
            lines.push_back(name + " = " + toLiteral(Evaluator(context).value(part)));
        }
        for (const HostAnswer& answer : m_choices.answers) {
            if (part.op == Op::Query && part.index == answer.function) {
                std::vector<std::string> arguments;
                std::ranges::transform(answer.arguments, std::back_inserter(arguments), toLiteral);
                std::string line = m_definition.host[part.index].name;
                line += arguments.empty() ? "" : '(' + join(arguments, ", ") + ')';
                lines.push_back(line.append(" = ").append(toLiteral(answer.value)));
            }
        }
        return false;
    });
    return lines;
}

} // namespace statewick::search
