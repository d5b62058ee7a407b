#include "scheduler.h"

#include "hot_path.h"
#include "phrase.h"

#include <algorithm>
#include <limits>

namespace statewick {

Scheduler::Scheduler(const StepContext& context)
    : m_context(context), m_state(context.state), m_progress(context.state.progress), m_runner(context) {
    m_progress.isInCall = true;
}

void Scheduler::beginCall() {
    m_progress.eventsAtThisInstant = 0;
    m_progress.deferredCallsMade = 0;
}

void Scheduler::start() {
    beginCall();
    m_state.status = Status::Running;
    m_progress.isSettling = true;
    if (m_context.observer) {
        m_context.observer->eventTaken({}, {}, false);
    }
    Microstep(m_context, m_runner).enterInitialStates();
    pauseIfWanted();
}

STATEWICK_HOT_PATH bool Scheduler::deliver(Event event, const Value& sender, std::span<const Value> params) {
    beginCall();
    makeCurrent(event, sender, params);
    return beginMacrostep() && offer(m_state.event);
}

bool Scheduler::step() {
    beginCall();
    return handleQueued();
}

void Scheduler::advance(std::int64_t milliseconds) {
    beginCall();
    beginAdvance(milliseconds);
}

void Scheduler::advanceOnSharedClock(std::int64_t milliseconds, std::optional<std::int32_t> tickLength) {
    advance(milliseconds);
    m_progress.ticks = tickLength ? Progress::Ticks::OneAtTheEnd : Progress::Ticks::None;
    m_progress.advanceLength = tickLength.value_or(0);
}

bool Scheduler::fireTimer(std::size_t position) {
    beginCall();
    return releaseTimer(position);
}

void Scheduler::jumpTo(StateIndex state) {
    beginCall();
    makeCurrent({}, Value::nobody(), {});
    beginMacrostep();
    Microstep(m_context, m_runner).jumpTo(state);
    pauseIfWanted();
}

void Scheduler::completeRestore(std::span<const int> newTimers) {
    beginCall();
    m_progress.isSettling = Microstep(m_context, m_runner).completeRestore(newTimers);
}

void Scheduler::resume() {
    if (std::exchange(m_progress.isBetweenEvents, false)) {
        takeRaised();
    }
}

void Scheduler::report(const Fault& fault) {
    beginCall();
    m_context.host.fault(fault);
}

STATEWICK_HOT_PATH void Scheduler::run() {
    while (!m_progress.isPaused && proceed()) {
    }
}

/// Does the one most urgent thing, and returns whether there was any.
bool Scheduler::proceed() {
    if (m_progress.isSettling) {
        settle();
        return true;
    }
    if (Pending* pending = m_state.pending.get(); pending && proceedWithPending(*pending)) {
        return true;
    }
    if (m_progress.isTickDue) {
        tick();
        return true;
    }
    if (m_progress.isAdvancing) {
        moveClock();
        return true;
    }
    return makeDeferredCall();
}

void Scheduler::settle() {
    const bool isRunning = m_state.status == Status::Running;
    if (isRunning && m_context.program.features().eventless && offer({})) {
        return;
    }
    if (m_context.observer && m_progress.isSettling && pausesAfterEvent()) [[unlikely]] {
        m_progress.isBetweenEvents = true;
        return;
    }
    takeRaised();
}

void Scheduler::takeRaised() {
    Pending* pending = m_state.pending.get();
    if (!pending || pending->raised.empty()) {
        m_progress.isSettling = false;
        return;
    }
    takeFrom(pending->raised, 0);
    if (m_context.observer) {
        m_context.observer->eventTaken(m_state.event, m_context.currentParams(), true);
    }
    offer(m_state.event);
}

STATEWICK_OUT_OF_LINE bool Scheduler::proceedWithPending(Pending& pending) {
    for (const auto& [variable, value] : pending.deferredWrites) {
        m_context.write(variable, value);
    }
    pending.deferredWrites.clear();
    if (m_context.definition.pacing == Pacing::Immediate && !pending.queue.empty()) {
        handleQueued();
        return true;
    }
    if (!pending.timers.empty() && pending.timers[0].due <= m_state.now) {
        releaseTimer(0);
        return true;
    }
    return false;
}

bool Scheduler::makeDeferredCall() {
    Pending* pending = m_state.pending.get();
    if (!pending || pending->deferredCalls.empty()) {
        return false;
    }
    const Pending::Call call = pending->deferredCalls.front();
    pending->deferredCalls.erase(pending->deferredCalls.begin());
    if (++m_progress.deferredCallsMade > bounds::runawaySteps) {
        stopRunaway(phrase(
            "runaway: the game's callbacks made more than 10,000 calls on the machine within one call"));
    } else if (call.isStep) {
        handleQueued();
    } else {
        beginAdvance(call.milliseconds);
    }
    return true;
}

STATEWICK_OUT_OF_LINE bool Scheduler::handleQueued() {
    Pending* pending = m_state.pending.get();
    if (!pending || pending->queue.empty()) {
        return false;
    }
    takeFrom(pending->queue, 0);
    return beginMacrostep() && offer(m_state.event);
}

void Scheduler::beginAdvance(std::int64_t milliseconds) {
    m_progress.isAdvancing = true;
    m_progress.ticks = Progress::Ticks::AsTheChartSays;
    m_progress.advanceUntil = m_state.now + milliseconds;
    m_progress.advanceLength = static_cast<std::int32_t>(
        std::min<std::int64_t>(milliseconds, std::numeric_limits<std::int32_t>::max()));
}

/// Moves to the next instant at which something happens.
STATEWICK_OUT_OF_LINE void Scheduler::moveClock() {
    const bool keepsOwnTime = m_progress.ticks == Progress::Ticks::AsTheChartSays;
    const std::int32_t period = keepsOwnTime ? m_context.definition.tickEvery : 0;
    const EventList& timers = m_state.pending.read().timers;
    std::int64_t next = m_progress.advanceUntil;
    if (!timers.empty()) {
        next = std::min(next, timers[0].due);
    }
    if (period > 0 && m_state.status == Status::Running) {
        next = std::min(next, (m_state.now / period + 1) * period);
    }
    const bool moves = next > m_state.now;
    if (moves) {
        m_progress.eventsAtThisInstant = 0;
    }
    m_state.now = next;
    m_progress.isAdvancing = next < m_progress.advanceUntil;
    const bool ticksAtTheEnd = keepsOwnTime ? next > 0 : m_progress.ticks == Progress::Ticks::OneAtTheEnd;
    m_progress.isTickDue =
        period > 0 ? moves && next % period == 0 : !m_progress.isAdvancing && ticksAtTheEnd;
}

STATEWICK_OUT_OF_LINE void Scheduler::tick() {
    m_progress.isTickDue = false;
    if (m_state.status != Status::Running) {
        return;
    }
    const Definition& definition = m_context.definition;
    const std::int32_t elapsed = definition.tickEvery > 0 ? definition.tickEvery : m_progress.advanceLength;
    makeCurrent({Event::Kind::Tick, elapsed}, Value::nobody(), {});
    if (!beginMacrostep()) {
        return;
    }
    const auto runTickBlock = [&](StateIndex state) {
        m_runner.run(definition.states[state].tick, {"tick", state});
    };
    m_state.bits.forEach(rootState, definition.tree.size(), runTickBlock, &m_context.program.tickingStates());
    offer(m_state.event);
}

bool Scheduler::releaseTimer(std::size_t position) {
    Pending& pending = m_state.pending.edit();
    const Envelope envelope = pending.timers[position];
    if (envelope.isForAnother()) {
        m_context.host.message(envelope.event.index, envelope.recipient, pending.timers.params(position));
        pausesAfterEvent();
    } else if (m_context.definition.pacing == Pacing::Stepped) {
        pending.queue.append(envelope, pending.timers.params(position));
    } else {
        takeFrom(pending.timers, position);
        return beginMacrostep() && offer(m_state.event);
    }
    pending.timers.erase(position);
    return false;
}

void Scheduler::makeCurrent(Event event, const Value& sender, std::span<const Value> params) {
    m_state.event = event;
    m_state.sender = sender;
    if (!params.empty()) {
        std::ranges::copy(params, m_context.currentParams().begin());
    }
}

STATEWICK_OUT_OF_LINE void Scheduler::takeFrom(EventList& list, std::size_t position) {
    makeCurrent(list[position].event, list[position].sender, list.params(position));
    list.erase(position);
}

/// For the current event. Returns false if it was one too many.
bool Scheduler::beginMacrostep() {
    if (++m_progress.eventsAtThisInstant > nearRunaway && stopsEventLoop()) [[unlikely]] {
        return false;
    }
    m_progress.microsteps = 0;
    m_progress.isSettling = true;
    if (m_context.observer) {
        m_context.observer->eventTaken(m_state.event, m_context.currentParams(), false);
    }
    return true;
}

/// Takes a microstep if the event enables any transition.
bool Scheduler::offer(Event event) {
    if (!Selector(m_context, m_runner).select(event)) {
        return false;
    }
    if (++m_progress.microsteps > nearRunaway && stopsMicrostepLoop()) [[unlikely]] {
        return false;
    }
    Microstep(m_context, m_runner).take();
    pauseIfWanted();
    return true;
}

void Scheduler::pauseIfWanted() {
    m_progress.isPaused = m_context.observer && m_context.observer->wantsPause();
}

STATEWICK_OUT_OF_LINE bool Scheduler::pausesAfterEvent() {
    m_progress.isPaused = m_context.observer && m_context.observer->wantsPauseAfterEvent();
    return m_progress.isPaused;
}

} // namespace statewick
