#pragma once

#include "core/runtime/machine/code_runner.h"

namespace statewick {

/// The next instant at which a cooldown ends or an `elapsed` comes due, or Ongoing::Cooldown::never.
std::int64_t nextAlarmOf(const Program& program, const MachineState& state);

/// Starts, stops, pauses and resumes a machine's timers, clocks and cooldowns.
class Timekeeper {
public:
    Timekeeper(const StepContext& context, CodeRunner& runner)
        : m_context(context), m_state(context.state), m_runner(runner) {}

    void startTimers(StateIndex state);
    void startTimer(int transition);
    /// Drops the timers and the clock of a state that is left.
    void stop(StateIndex state);

    void startCooldown(int transition);
    /// Turns on the transitions whose cooldowns are over.
    void endCooldowns();

    /// Has `keeper` remember where the time of an active state stands.
    void pause(StateIndex state, PausedTime::Keeper keeper);
    /// Each takes the entries of one state.
    void resumeClock(std::span<const PausedTime> paused);
    void resumeTimers(std::span<const PausedTime> paused);

private:
    void schedule(int transition, std::int64_t delay);
    std::int64_t timeLeft(int transition) const;

    const StepContext& m_context;
    MachineState& m_state;
    CodeRunner& m_runner;
};

} // namespace statewick
