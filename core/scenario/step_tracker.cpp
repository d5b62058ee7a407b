#include "core/scenario/step_tracker.h"

namespace statewick::inline analysis {

void StepTracker::beginCall() {
    m_stop.number = 1;
    m_stop.event.reset();
    m_stop.transitions.clear();
    m_stop.entered.clear();
    m_isTakenStale = true;
}

void StepTracker::eventTaken(Event event, std::span<const Value> params, bool wasRaised) {
    m_stop.event = event;
    m_isTakenStale = m_isTakenStale || !wasRaised;
    m_log->eventTaken(event, params, wasRaised);
    if (judge) {
        judge->eventTaken(event, params, wasRaised);
    }
}

void StepTracker::transitionTaken(int transition) {
    coverage.transitions[transition] = true;
    m_stop.transitions.push_back(transition);
    if (std::exchange(m_isTakenStale, false)) {
        taken.clear();
    }
    constexpr std::size_t mostKept = 1000;
    if (taken.size() < mostKept && std::ranges::find(taken, transition) == taken.end()) {
        taken.push_back(transition);
    }
    m_log->transitionTaken(transition);
    if (judge) {
        judge->transitionTaken(transition);
    }
}

void StepTracker::stateEntered(StateIndex state) {
    coverage.states[state] = true;
    m_stop.entered.push_back(state);
    if (polled) {
        guards.enter(state, *polled);
    }
    m_log->stateEntered(state);
}

void StepTracker::guardJudged(int transition, bool passed) {
    if (polled) {
        guards.endGuard(transition, polled->now());
    }
    m_log->guardJudged(transition, passed);
}

bool StepTracker::wantsPause() {
    m_log->wantsPause();
    return reachStop(false);
}

bool StepTracker::wantsPauseAfterEvent() {
    m_log->wantsPauseAfterEvent();
    return reachStop(true);
}

bool StepTracker::reachStop(bool endsEvent) {
    m_stop.endsEvent = endsEvent;
    const bool pauses = onStop && onStop(m_stop);
    if (pauses && !endsEvent) {
        taken = m_stop.transitions;
    }
    ++m_stop.number;
    m_stop.event.reset();
    m_stop.transitions.clear();
    m_stop.entered.clear();
    return pauses;
}

} // namespace statewick::inline analysis
