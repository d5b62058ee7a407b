#pragma once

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
    bool fireTimer(std::size_t position);
    /// Wrong input. What the host does about it is queued, as from any other callback.
    void report(const Fault& fault);

    /// Carries on until the machine is at rest or paused.
    void run();

private:
    void beginCall();
    bool proceed();
    void settle();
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
    bool stopsEventLoop();
    bool stopsMicrostepLoop();
    bool stopsLoop(int count, const std::string& counted, const std::string& name);
    void stopRunaway(const std::string& reason);
    std::string describeCurrentEvent() const;

    const StepContext& m_context;
    MachineState& m_state;
    Progress& m_progress;
    CodeRunner m_runner;
};

} // namespace statewick
