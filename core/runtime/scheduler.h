#pragma once

#include "bounds.h"
#include "microstep.h"
#include "selector.h"

namespace statewick {

/// Decides what a machine does next: eventless transitions, raised events, the queue, timers, a tick, or
/// the clock. All that it knows is in the machine's state, so a call can stop after any microstep.
class Scheduler {
public:
    /// Marks the machine as in a call for as long as it lives.
    explicit Scheduler(const StepContext& context);
    ~Scheduler() { m_progress.isInCall = false; }
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;

    // Each of these begins a call, which run() finishes. A bool says whether the event was accepted.
    void start();
    bool deliver(Event event, const Value& sender, std::span<const Value> params);
    bool step();
    void advance(std::int64_t milliseconds);
    void advanceOnSharedClock(std::int64_t milliseconds, std::optional<std::int32_t> tickLength);
    bool fireTimer(std::size_t position);
    void jumpTo(StateIndex state);
    /// Starts these timers, and enters whatever a restored configuration lacks.
    void completeRestore(std::span<const int> newTimers);
    void resume();
    /// Wrong input. What the host does about it is queued, as from any other callback.
    void report(const Fault& fault);

    /// Carries on until the machine is at rest or paused.
    void run();

private:
    /// From this count on, what happens is noted, so that a runaway can name its loop.
    static constexpr int nearRunaway = bounds::runawaySteps - 100;

    void beginCall();
    bool proceed();
    void settle();
    void takeRaised();
    bool proceedWithPending(Pending& pending);
    bool makeDeferredCall();
    bool handleQueued();
    void beginAdvance(std::int64_t milliseconds);
    void moveClock();
    void tick();
    bool releaseTimer(std::size_t position);

    void makeCurrent(Event event, const Value& sender, std::span<const Value> params);
    void takeFrom(EventList& list, std::size_t position);
    bool beginMacrostep();
    bool offer(Event event);
    void pauseIfWanted();
    bool pausesAfterEvent();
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
};

} // namespace statewick
