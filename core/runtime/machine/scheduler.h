#pragma once

#include "core/base/bounds.h"
#include "core/runtime/machine/microstep.h"
#include "core/runtime/machine/selector.h"

namespace statewick {

/// Decides what a machine does next: eventless transitions, raised events, the queue, timers, an alarm,
/// a tick, or the clock. All that it knows is in the machine's state, so a call can stop after any microstep.
class Scheduler {
public:
    /// Marks the machine as in a call for as long as it lives.
    explicit Scheduler(const StepContext& context)
        : m_context(context), m_state(context.state), m_progress(context.state.progress), m_runner(context) {
        m_progress.isInCall = true;
        m_progress.quietFor = 0;
    }
    ~Scheduler() { m_progress.isInCall = false; }
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;

    // Each of these begins a call, which run() finishes. A bool says whether the event was accepted.
    void start();
    bool deliver(Event event, const Value& sender, std::span<const Value> params);
    bool step();
    void advance(std::int64_t milliseconds);
    void advanceOnSharedClock(std::int64_t milliseconds, std::optional<std::int32_t> tickLength);
    void arriveAfter(std::int64_t milliseconds, std::int32_t frame);
    /// Goes on with a tick whose blocks a FramePlayer has run.
    void finishTick();
    bool fireTimer(std::size_t position);
    void jumpTo(StateIndex state);
    /// Starts these timers and tasks, and enters whatever a restored configuration lacks.
    void completeRestore(const Restarts& restarts);
    void resume();
    /// Begins a call that only tells the host something. What it does then is queued, as from any callback.
    void beginCall();

    /// Carries on until the machine is at rest or paused.
    void run();

private:
    /// From this count on, what happens is noted, so that a runaway can name its loop.
    static constexpr int nearRunaway = bounds::runawaySteps - 100;

    bool hasHooks() const { return m_context.host.hooks() == Host::Hooks::All; }
    bool proceed();
    /// Takes the eventless transitions, or else the next raised event, or else ends the macrostep.
    void continueMacrostep();
    void takeRaised();
    void handleRaised(EventList& raised);
    bool proceedWithPending(Pending& pending);
    bool makeDeferredCall(Pending& pending);
    bool handleQueued();
    void beginAdvance(std::int64_t milliseconds);
    void moveClock();
    /// Tries the eventless transitions for an alarm, or else ticks.
    void takeAlarmOrTick();
    void tick();
    void offerTick();
    bool releaseTimer(std::size_t position);
    bool releaseRepeatingTimer(std::size_t position);

    void makeCurrent(Event event, const Value& sender, std::span<const Value> params);
    void takeFrom(EventList& list, std::size_t position);
    bool beginMacrostep();
    /// Takes a microstep if the event enables any transition.
    bool tryMicrostep(Event event);
    /// The same, inlined into deliver(), which every event from the game goes through.
    bool tryMicrostepInline(Event event);
    void pauseIfWanted();
    bool pausesAfterEvent();
    /// Each of these two is called close to its limit, and returns whether it has stopped a runaway.
    bool stopsEventLoop();
    bool stopsMicrostepLoop();
    /// Notes `name` as a part of the loop, and gives the loop once `count` is past the limit.
    std::optional<std::string> loopPastLimit(int count, const std::string& name);
    void stopRunaway(std::string message);
    std::string describeCurrentEvent() const;

    const StepContext& m_context;
    MachineState& m_state;
    Progress& m_progress;
    CodeRunner m_runner;
    /// Whether a tick block or a microstep came while the host had no hooks. It may add one within the call.
    bool m_hasUntoldProgress = false;
};

// What every call goes through is defined here, for the machine to inline.

inline bool Scheduler::deliver(Event event, const Value& sender, std::span<const Value> params) {
    beginCall();
    makeCurrent(event, sender, params);
    return beginMacrostep() && tryMicrostepInline(event);
}

inline void Scheduler::beginCall() {
    m_progress.eventsAtThisInstant = 0;
    m_progress.deferredCallsMade = 0;
}

inline void Scheduler::makeCurrent(Event event, const Value& sender, std::span<const Value> params) {
    m_state.event = event;
    m_state.sender = sender;
    if (!params.empty()) [[unlikely]] {
        std::ranges::copy(params, m_context.currentParams().begin());
    }
}

/// Begins to handle the current event. Returns false if that was stopped as a runaway.
inline bool Scheduler::beginMacrostep() {
    if (++m_progress.eventsAtThisInstant > nearRunaway && stopsEventLoop()) [[unlikely]] {
        return false;
    }
    m_progress.microsteps = 0;
    m_progress.isInMacrostep = true;
    if (m_context.observer) [[unlikely]] {
        m_context.observer->eventTaken(m_state.event, m_context.currentParams(), false);
    }
    return true;
}

inline bool Scheduler::tryMicrostepInline(Event event) {
    if (!Selector(m_context, m_runner).select(event)) {
        return false;
    }
    if (++m_progress.microsteps > nearRunaway && stopsMicrostepLoop()) [[unlikely]] {
        return false;
    }
    m_hasUntoldProgress = m_hasUntoldProgress || !hasHooks();
    Microstep(m_context, m_runner).take();
    pauseIfWanted();
    return true;
}

inline void Scheduler::pauseIfWanted() {
    if (m_context.observer) [[unlikely]] {
        m_progress.isPaused = m_context.observer->wantsPause();
    }
}

inline void Scheduler::run() {
    do {
        while (m_progress.isInMacrostep && !m_progress.isPaused) {
            continueMacrostep();
        }
    } while (!m_progress.isPaused && proceed());
    if (hasHooks() && m_hasUntoldProgress) [[unlikely]] {
        m_context.host.progressed();
    }
}

/// Between macrosteps, does the most urgent thing that waits. Returns whether there was any.
inline bool Scheduler::proceed() {
    Pending* pending = m_state.pending.get();
    if (pending && proceedWithPending(*pending)) {
        return true;
    }
    if (m_progress.isTickDue || m_progress.isAlarmDue) {
        takeAlarmOrTick();
        return true;
    }
    if (m_progress.isAdvancing) {
        moveClock();
        return true;
    }
    return pending && makeDeferredCall(*pending);
}

inline void Scheduler::continueMacrostep() {
    if (m_context.program.features().eventless && m_state.status == Status::Running && tryMicrostep({})) {
        return;
    }
    if (m_context.observer && m_progress.isInMacrostep && pausesAfterEvent()) [[unlikely]] {
        m_progress.isBetweenEvents = true;
        return;
    }
    takeRaised();
}

inline void Scheduler::takeRaised() {
    Pending* pending = m_state.pending.get();
    if (pending && !pending->raised.empty()) {
        handleRaised(pending->raised);
    } else {
        m_progress.isInMacrostep = false;
    }
}

} // namespace statewick
