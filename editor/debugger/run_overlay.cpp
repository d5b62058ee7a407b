#include "editor/debugger/run_overlay.h"

#include <algorithm>

namespace statewick {

RunOverlay RunOverlayBuilder::build(const Simulator& simulator) {
    Simulation& simulation = simulator.simulation();
    const Machine& machine = simulation.machine();
    const Definition& definition = simulation.definition();
    RunOverlay overlay;
    for (StateIndex state = 1; state < definition.tree.size(); ++state) {
        if (machine.isActive(state)) {
            overlay.activeStates.insert(definition.states[state].id);
        }
    }
    for (const Definition::Transition* transition : simulator.liveTransitions()) {
        overlay.enabled.insert(transition->id);
    }
    for (const int index : simulator.takenTransitions()) {
        const Definition::Transition& transition = definition.transitions[index];
        overlay.taken.push_back(
            {transition.id, transition.source == rootState ? Id() : definition.states[transition.source].id});
    }
    overlay.serial = simulator.takenSerial();

    std::unordered_map<int, TimerSpan> running;
    for (std::size_t position = 0; position < machine.timers().size(); ++position) {
        const Envelope& timer = machine.timers()[position];
        if (timer.event.kind != Event::Kind::Timer) {
            continue;
        }
        const Definition::Transition& transition = definition.transitions[timer.event.index];
        const auto known = m_timerStarts.find(timer.event.index);
        TimerSpan span{machine.now(), timer.due};
        if (known != m_timerStarts.end() && known->second.due == timer.due) {
            span = known->second;
        } else if (const Result<Value> delay = simulation.evaluate(transition.after->tree)) {
            span.start = std::min(span.start, timer.due - delay->asInt());
        }
        running[timer.event.index] = span;
        overlay.timerProgress[transition.id] =
            static_cast<double>(machine.now() - span.start) /
            static_cast<double>(std::max<std::int64_t>(span.due - span.start, 1));
    }
    m_timerStarts = std::move(running);
    return overlay;
}

} // namespace statewick
