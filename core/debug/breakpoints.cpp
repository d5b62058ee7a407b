#include "core/debug/breakpoints.h"

#include "core/runtime/phrase.h"
#include "core/runtime/text.h"
#include "core/scenario/wording.h"

#include <algorithm>

namespace statewick {

void BreakpointMatcher::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_breakpoints = std::move(breakpoints);
    m_conditions.clear();
    for (const Breakpoint& breakpoint : m_breakpoints) {
        if (breakpoint.kind == Breakpoint::Kind::Condition) {
            m_conditions.push_back({Watch(breakpoint.subject, Type::Bool)});
        }
    }
}

void BreakpointMatcher::prime(const Simulation& simulation) {
    matchConditions(simulation);
}

std::optional<std::string> BreakpointMatcher::match(const Simulation& simulation, const Stop& stop) {
    std::optional<std::string> condition = matchConditions(simulation);
    return condition ? condition : matchElements(simulation.definition(), stop);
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

std::optional<std::string> BreakpointMatcher::matchConditions(const Simulation& simulation) {
    std::optional<std::string> reason;
    if (simulation.machine().status() == Status::NotStarted) {
        std::ranges::for_each(m_conditions, [](Condition& condition) { condition.held = false; });
        return reason;
    }
    for (Condition& condition : m_conditions) {
        const Result<Value> value = condition.watch.valueIn(simulation);
        const bool held = std::exchange(condition.held, value && value->asBool());
        if (condition.held && !held && !reason) {
            reason = phrase("{} became true", quote(condition.watch.text()));
        }
    }
    return reason;
}

} // namespace statewick
