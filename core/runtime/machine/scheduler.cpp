#include "core/runtime/machine/scheduler.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/machine/hot_path.h"

#include <algorithm>
#include <limits>

namespace statewick {

void Scheduler::start() {
    beginCall();
    m_state.status = Status::Running;
    m_progress.isInMacrostep = true;
    if (m_context.observer) {
        m_context.observer->eventTaken({}, {}, false);
    }
    Microstep(m_context, m_runner).enterInitialStates();
    pauseIfWanted();
}

bool Scheduler::step() {
    beginCall();
    return handleQueued();
}

void Scheduler::advance(std::int64_t milliseconds) {
    beginCall();
    beginAdvance(milliseconds);
    // In most frames nothing comes due, so the clock needs no stops.
    const EventList& timers = m_state.pending.read().timers;
    if (milliseconds > 0 && m_context.definition.tickEvery == 0 && !m_context.program.features().alarms &&
        (timers.empty() || timers[0].due > m_progress.advanceUntil)) {
        m_state.now = m_progress.advanceUntil;
        m_progress.isAdvancing = false;
        tick();
    }
}

void Scheduler::advanceOnSharedClock(std::int64_t milliseconds, std::optional<std::int32_t> tickLength) {
    beginCall();
    beginAdvance(milliseconds);
    m_progress.ticks = tickLength ? Progress::Ticks::OneAtTheEnd : Progress::Ticks::None;
    m_progress.advanceLength = tickLength.value_or(0);
}

void Scheduler::arriveAfter(std::int64_t milliseconds, std::int32_t frame) {
    if (frame == 0) {
        beginCall();
        beginAdvance(milliseconds);
    } else {
        advanceOnSharedClock(milliseconds,
                             (m_state.now + milliseconds) % frame == 0 ? std::optional(frame) : std::nullopt);
    }
    moveClock();
    m_progress.isPaused = true;
}

void Scheduler::finishTick() {
    beginCall();
    beginMacrostep();
    m_hasUntoldProgress = m_progress.runsTickBlocks && !hasHooks();
    offerTick();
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

void Scheduler::completeRestore(const Restarts& restarts) {
    beginCall();
    m_progress.isInMacrostep = Microstep(m_context, m_runner).completeRestore(restarts);
}

void Scheduler::resume() {
    if (m_progress.isBetweenEvents) {
        m_progress.isBetweenEvents = false;
        takeRaised();
    }
}

void Scheduler::handleRaised(EventList& raised) {
    takeFrom(raised, 0);
    if (m_context.observer) {
        m_context.observer->eventTaken(m_state.event, m_context.currentParams(), true);
    }
    tryMicrostep(m_state.event);
}

bool Scheduler::proceedWithPending(Pending& pending) {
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

bool Scheduler::makeDeferredCall(Pending& pending) {
    std::vector<Pending::Call>* calls = pending.deferredCalls.get();
    if (!calls || calls->empty()) {
        return false;
    }
    const Pending::Call call = calls->front();
    calls->erase(calls->begin());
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

bool Scheduler::handleQueued() {
    Pending* pending = m_state.pending.get();
    if (!pending || pending->queue.empty()) {
        return false;
    }
    takeFrom(pending->queue, 0);
    return beginMacrostep() && tryMicrostep(m_state.event);
}

void Scheduler::beginAdvance(std::int64_t milliseconds) {
    m_progress.isAdvancing = true;
    m_progress.ticks = Progress::Ticks::AsTheChartSays;
    m_progress.advanceUntil = m_state.now + milliseconds;
    m_progress.advanceLength = static_cast<std::int32_t>(
        std::min<std::int64_t>(milliseconds, (std::numeric_limits<std::int32_t>::max)()));
}

/// Moves to the next instant at which something happens.
void Scheduler::moveClock() {
    const bool keepsOwnTime = m_progress.ticks == Progress::Ticks::AsTheChartSays;
    const std::int32_t period = keepsOwnTime ? m_context.definition.tickEvery : 0;
    const EventList& timers = m_state.pending.read().timers;
    std::int64_t next = m_progress.advanceUntil;
    if (!timers.empty()) {
        next = (std::min)(next, timers[0].due);
    }
    if (period > 0 && m_state.status == Status::Running) {
        next = (std::min)(next, (m_state.now / period + 1) * period);
    }
    if (m_context.program.features().alarms) [[unlikely]] {
        const std::int64_t alarm = nextAlarmOf(m_context.program, m_state);
        m_progress.isAlarmDue = alarm <= next;
        next = (std::min)(next, alarm);
    }
    const bool moves = next > m_state.now;
    if (moves) {
        m_progress.eventsAtThisInstant = 0;
    }
    m_state.now = next;
    if (m_progress.isAlarmDue) [[unlikely]] {
        Timekeeper(m_context, m_runner).endCooldowns();
    }
    m_progress.isAdvancing = next < m_progress.advanceUntil;
    const bool ticksAtTheEnd = keepsOwnTime ? next > 0 : m_progress.ticks == Progress::Ticks::OneAtTheEnd;
    m_progress.isTickDue =
        period > 0 ? moves && next % period == 0 : !m_progress.isAdvancing && ticksAtTheEnd;
}

void Scheduler::takeAlarmOrTick() {
    if (!m_progress.isAlarmDue) [[likely]] {
        return tick();
    }
    m_progress.isAlarmDue = false;
    if (m_state.status == Status::Running) {
        makeCurrent({Event::Kind::Alarm}, Value::nobody(), {});
        beginMacrostep();
    }
}

void Scheduler::tick() {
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
        m_runner.run(m_context.program.facts(state).tick, {"tick", state});
        if (hasHooks()) {
            m_context.host.progressed();
        } else {
            m_hasUntoldProgress = true;
        }
    };
    m_state.bits.forEachIn(m_context.program.tickingStates(), runTickBlock);
    offerTick();
}

void Scheduler::offerTick() {
    const Program::Column* column = m_context.program.column(m_state.event);
    if (!column || !column->candidates.empty() || m_context.observer) {
        tryMicrostep(m_state.event);
    }
}

bool Scheduler::releaseTimer(std::size_t position) {
    Pending& pending = m_state.pending.edit();
    const Envelope envelope = pending.timers[position];
    if (envelope.event.kind == Event::Kind::Timer &&
        m_context.definition.transitions[envelope.event.index].repeats) {
        return releaseRepeatingTimer(position);
    }
    if (envelope.isForAnother()) {
        m_context.host.message(envelope.event.index, envelope.recipient, pending.timers.params(position));
        pausesAfterEvent();
    } else if (m_context.definition.pacing == Pacing::Stepped) {
        pending.queue.append(envelope, pending.timers.params(position));
    } else {
        takeFrom(pending.timers, position);
        return beginMacrostep() && tryMicrostep(m_state.event);
    }
    pending.timers.erase(position);
    return false;
}

/// It starts again before its transition is tried, so that leaving the source stops it.
STATEWICK_OUT_OF_LINE bool Scheduler::releaseRepeatingTimer(std::size_t position) {
    Pending& pending = m_state.pending.edit();
    const Envelope envelope = pending.timers[position];
    const bool isStepped = m_context.definition.pacing == Pacing::Stepped;
    takeFrom(pending.timers, position);
    if (isStepped) {
        pending.queue.append(envelope);
    } else if (!beginMacrostep()) {
        return false;
    }
    Timekeeper(m_context, m_runner).startTimer(envelope.event.index);
    return !isStepped && tryMicrostep(envelope.event);
}

void Scheduler::takeFrom(EventList& list, std::size_t position) {
    makeCurrent(list[position].event, list[position].sender, list.params(position));
    list.erase(position);
}

STATEWICK_HOT_PATH bool Scheduler::tryMicrostep(Event event) {
    return tryMicrostepInline(event);
}

bool Scheduler::pausesAfterEvent() {
    m_progress.isPaused = m_context.observer && m_context.observer->wantsPauseAfterEvent();
    return m_progress.isPaused;
}

STATEWICK_OUT_OF_LINE bool Scheduler::stopsEventLoop() {
    const std::optional<std::string> loop =
        loopPastLimit(m_progress.eventsAtThisInstant, describeCurrentEvent());
    if (loop) {
        stopRunaway(phrase("runaway: more than 10,000 events at one instant, in the loop {}", *loop));
    }
    return loop.has_value();
}

STATEWICK_OUT_OF_LINE bool Scheduler::stopsMicrostepLoop() {
    const Definition& definition = m_context.definition;
    const StateIndex source = definition.transitions[m_context.workspace.selected[0].transition()].source;
    const std::optional<std::string> loop =
        loopPastLimit(m_progress.microsteps, source == rootState ? "*" : definition.tree.path(source));
    if (loop) {
        stopRunaway(phrase("runaway: more than 10,000 microsteps for one event, in the loop {}", *loop));
    }
    return loop.has_value();
}

std::optional<std::string> Scheduler::loopPastLimit(int count, const std::string& name) {
    constexpr std::size_t namesShown = 8;
    std::vector<std::string>& loop = m_context.workspace.loop;
    if (count == nearRunaway + 1) {
        loop.clear();
    }
    if (loop.size() < namesShown && std::ranges::find(loop, name) == loop.end()) {
        loop.push_back(name);
    }
    return count > bounds::runawaySteps ? std::optional(join(loop, " → ")) : std::nullopt;
}

void Scheduler::stopRunaway(std::string message) {
    // The host hears first, so that whatever it sends in answer is dropped too.
    m_context.host.fault({Fault::Kind::Runaway, std::move(message)});
    m_progress.isInMacrostep = false;
    m_progress.eventsAtThisInstant = 0;
    if (Pending* pending = m_state.pending.get()) {
        pending->raised.clear();
        pending->queue.clear();
        pending->deferredCalls = {};
        pending->timers.eraseIf([this](const Envelope& timer) { return timer.due <= m_state.now; });
    }
    pausesAfterEvent();
}

std::string Scheduler::describeCurrentEvent() const {
    if (m_state.event.kind == Event::Kind::Timer) {
        return m_context.definition.describe(m_context.definition.transitions[m_state.event.index]);
    }
    return std::string(m_context.program.nameOf(m_state.event, m_context.currentParams()).text());
}

} // namespace statewick
