#include "editor/debugger/run_overlay.h"

#include <algorithm>

namespace statewick {

RunOverlay RunOverlayBuilder::build(const RunControl& simulator) {
    const MachineView& view = *simulator.focus();
    const Machine& machine = view.machine();
    const Definition& definition = view.definition();
    RunOverlay overlay;
    for (StateIndex state = 1; state < definition.tree.size(); ++state) {
        if (machine.isActive(state)) {
            overlay.activeStates.insert(definition.states[state].id);
        }
    }
    for (const int transition : simulator.enabledSet().transitions) {
        overlay.enabled.insert(definition.transitions[transition].id);
    }
    for (const int index : view.lastTaken()) {
        const Definition::Transition& transition = definition.transitions[index];
        overlay.taken.push_back(
            {transition.id, transition.source == rootState ? Id() : definition.states[transition.source].id});
    }
    // A row in which nothing was taken leaves the last edges lit, but must not make them pulse again.
    const Journal::Entry* entry = simulator.focusEntry();
    const std::pair place(entry ? entry->serial : 0,
                          entry ? std::min(simulator.session().cursor(), entry->end) : Moment());
    if (std::exchange(m_place, place) != place && entry && !entry->row.transitions.empty()) {
        ++m_serial;
    }
    overlay.serial = m_serial;

    std::unordered_map<int, TimerSpan> running;
    for (std::size_t position = 0; position < machine.timers().size(); ++position) {
        const Envelope& timer = machine.timers()[position];
        if (timer.event.kind != Event::Kind::Timer) {
            continue;
        }
        const Definition::Transition& transition = definition.transitions[timer.event.index];
        const auto known = m_timerStarts.find(timer.event.index);
        TimerSpan span{view.clock(), timer.due};
        if (known != m_timerStarts.end() && known->second.due == timer.due &&
            known->second.start <= view.clock()) {
            span = known->second;
        } else if (const Result<Value> delay = view.evaluate(transition.after->tree)) {
            span.start = std::min(span.start, timer.due - delay->asInt());
        }
        running[timer.event.index] = span;
        overlay.timerProgress[transition.id] =
            static_cast<double>(view.clock() - span.start) /
            static_cast<double>(std::max<std::int64_t>(span.due - span.start, 1));
    }
    m_timerStarts = std::move(running);
    return overlay;
}

std::unordered_map<Id, DebugMarks::Reach> reachOf(const Definition& definition, const Coverage& coverage) {
    using Reach = DebugMarks::Reach;
    std::unordered_map<Id, Reach> reaches;
    const auto add = [&reaches](const Id& id, bool isCovered) {
        const Reach reach = isCovered ? Reach::Covered : Reach::Missed;
        Reach& known = reaches.try_emplace(id, reach).first->second;
        known = known == reach ? reach : Reach::Partly;
    };
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        if (!isHistory(definition.kindOf(state))) {
            add(definition.states[state].id, coverage.states[state]);
        }
    }
    for (std::size_t transition = 0; transition < definition.transitions.size(); ++transition) {
        add(definition.transitions[transition].id, coverage.transitions[transition]);
    }
    return reaches;
}

} // namespace statewick
