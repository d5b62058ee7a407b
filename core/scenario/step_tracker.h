#pragma once

#include "core/runtime/machine/observer.h"
#include "core/scenario/coverage.h"
#include "core/scenario/polled_guards.h"

#include <functional>

namespace statewick::inline analysis {

/// A point within a call where a machine can pause: after a microstep, or after a whole event.
struct Stop {
    /// Counts from 1 within the call.
    std::int64_t number = 0;
    bool endsEvent = false;
    // What has happened since the stop before.
    std::optional<Event> event;
    std::vector<int> transitions;
    std::vector<StateIndex> entered;
};

/// Counts the stops of a call, keeps the coverage, and passes everything on to a log.
class StepTracker : public Observer {
public:
    /// Called at each stop. True pauses the machine.
    using StopHandler = std::function<bool(const Stop&)>;

    explicit StepTracker(const Definition& definition) : coverage(definition) {}

    /// Sets the observer that everything is passed on to. Null for none.
    void setLog(Observer* log) { m_log = log ? log : &m_noLog; }
    void beginCall();
    /// The stop that is being reached; or, between two, the next one.
    std::int64_t stopNumber() const { return m_stop.number; }

    Coverage coverage;
    StopHandler onStop;
    /// Hears of each event and transition that is taken, even while the log is off.
    Observer* judge = nullptr;
    /// The transitions of the latest event that took any; or, in a pause after a microstep, of that one.
    std::vector<int> taken;
    /// Kept only while there is a `polled` machine, whose clock it goes by.
    PolledGuards guards;
    const Machine* polled = nullptr;

private:
    bool reachStop(bool endsEvent);

    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void transitionTaken(int transition) override;
    void stateEntered(StateIndex state) override;
    void guardJudged(int transition, bool passed) override;
    bool wantsPause() override;
    bool wantsPauseAfterEvent() override;

    void transitionBlocked(int transition) override { m_log->transitionBlocked(transition); }
    void vetoed(int transition, StateIndex by) override { m_log->vetoed(transition, by); }
    void stateExited(StateIndex state) override { m_log->stateExited(state); }
    void actionBegun(int transition) override { m_log->actionBegun(transition); }
    void variableChanged(int variable, const Value& before, const Value& after) override {
        m_log->variableChanged(variable, before, after);
    }
    void foundWeightless(int transition, std::int32_t weight) override {
        m_log->foundWeightless(transition, weight);
    }
    void weightsDrawn(std::span<const std::pair<int, std::int32_t>> weights, std::int32_t drawn) override {
        m_log->weightsDrawn(weights, drawn);
    }
    void stateResumed(std::span<const PausedTime> paused) override { m_log->stateResumed(paused); }
    void cooldownBegun(int transition, std::int64_t until) override {
        m_log->cooldownBegun(transition, until);
    }
    void cooldownEnded(int transition) override { m_log->cooldownEnded(transition); }
    void dropped(const std::string& sentence) override { m_log->dropped(sentence); }
    void conditionBegun() override {
        guards.beginCondition();
        m_log->conditionBegun();
    }
    void valueRead(const Node& node, std::span<const Value> arguments, const Value& value) override {
        m_log->valueRead(node, arguments, value);
    }
    void conditionJudged(const Node& part, bool holds, int depth) override {
        guards.noteVerdict(holds);
        m_log->conditionJudged(part, holds, depth);
    }

    Observer m_noLog;
    Observer* m_log = &m_noLog;
    Stop m_stop;
    bool m_isTakenStale = false;
};

} // namespace statewick::inline analysis
