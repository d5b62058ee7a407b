#include "core/debug/breakpoints.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/scenario_line.h"
#include "core/scenario/wording.h"

#include <algorithm>

namespace statewick::inline analysis {

void BreakpointMatcher::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_breakpoints = std::move(breakpoints);
    m_conditions.clear();
    for (const Breakpoint& breakpoint : m_breakpoints) {
        if (breakpoint.kind == Breakpoint::Kind::Condition) {
            m_conditions.push_back({Watch(breakpoint.subject, Type::Bool)});
        }
    }
}

bool BreakpointMatcher::watchesTheClock() const {
    return std::ranges::any_of(
        m_conditions, [](const Condition& condition) { return mayAskForElapsed(condition.watch.text()); });
}

void BreakpointMatcher::forgetAgents() {
    for (Condition& condition : m_conditions) {
        condition.heldFor.clear();
    }
}

std::optional<std::string> BreakpointMatcher::match(const MachineView& view, const Stop& stop,
                                                    std::string_view agent) {
    std::optional<std::string> condition = matchConditions(view, agent);
    return condition ? condition : matchElements(view.definition(), stop);
}

bool BreakpointMatcher::has(Breakpoint::Kind kind, const std::string& subject) const {
    return std::ranges::any_of(m_breakpoints, [&](const Breakpoint& breakpoint) {
        return breakpoint.kind == kind && breakpoint.subject == subject;
    });
}

std::optional<std::string> BreakpointMatcher::matchElements(const Definition& definition,
                                                            const Stop& stop) const {
    for (const StateIndex state : stop.entered) {
        if (has(Breakpoint::Kind::State, definition.states[state].id)) {
            return phrase("entered {}", definition.tree.shortestReference(state));
        }
    }
    for (const int transition : stop.transitions) {
        if (has(Breakpoint::Kind::Transition, definition.transitions[transition].id) ||
            has(Breakpoint::Kind::Microstep, {})) {
            return phrase("took {}", describeMove(definition, transition));
        }
    }
    if (stop.event && stop.event->kind == Event::Kind::Declared) {
        const std::string& name = definition.events[stop.event->index].name;
        if (has(Breakpoint::Kind::Event, name)) {
            return phrase("got {}", quote(name));
        }
    }
    return std::nullopt;
}

std::optional<std::string> BreakpointMatcher::matchConditions(const MachineView& view,
                                                              std::string_view agent) {
    std::optional<std::string> reason;
    const bool hasStarted = view.machine().status() != Status::NotStarted;
    for (Condition& condition : m_conditions) {
        const Result<Value> value = hasStarted ? condition.watch.valueIn(view) : Value(false);
        const bool holds = value && value->asBool();
        const auto known = condition.heldFor.find(agent);
        if (!holds && known != condition.heldFor.end()) {
            condition.heldFor.erase(known);
        } else if (holds && known == condition.heldFor.end()) {
            condition.heldFor.emplace(agent);
            reason = reason.value_or(phrase("{} became true", quote(condition.watch.text())));
        }
    }
    return reason;
}

} // namespace statewick::inline analysis
