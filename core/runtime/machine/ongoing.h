#pragma once

#include "core/runtime/definition/state_tree.h"

#include <cstdint>
#include <limits>
#include <vector>

namespace statewick {

/// Names one run of a task. A machine never gives one twice, so a late result finds nothing.
using TaskId = std::uint64_t;

/// Where a state's time stood when it was left, kept for a `resume`: its `elapsed`, or one of its timers.
struct PausedTime {
    /// What remembers the state: the history of `owner` if `record` is 0, or else a record of its stack,
    /// counted from the oldest.
    struct Keeper {
        StateIndex owner = rootState;
        int record = 0;
        // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of an ordering for a pointer.
        auto operator<=>(const Keeper&) const = default;
    };
    static constexpr std::int64_t spent = -1;

    Keeper keeper;
    StateIndex state = noState;
    /// -1 in the entry for the state itself, which comes before those of its timers.
    int transition = -1;
    /// The state's `elapsed`; or what the timer had left, or `spent`.
    std::int64_t milliseconds = 0;
};

/// What goes on beside the timers: cooldowns, the clocks of states, tasks, and time that stands still.
struct Ongoing {
    /// A transition that is off. `transition` is the first of those that share its id.
    struct Cooldown {
        /// When a `once` comes on again.
        static constexpr std::int64_t never = (std::numeric_limits<std::int64_t>::max)();
        int transition = 0;
        std::int64_t until = 0;
    };
    /// An active state, and the time from which its `elapsed` counts.
    struct Clock {
        StateIndex state = noState;
        std::int64_t since = 0;
    };
    struct Task {
        StateIndex state = noState;
        TaskId id = 0;
    };

    /// In the order of their transitions.
    std::vector<Cooldown> cooldowns;
    /// In the order of their states.
    std::vector<Clock> clocks;
    /// Those that are running, oldest first.
    std::vector<Task> tasks;
    /// In the order of their keepers, and then of their states.
    std::vector<PausedTime> paused;
    TaskId lastTask = 0;

    /// Null if the transition is on.
    const Cooldown* cooldownOf(int transition) const;
    void turnOff(int transition, std::int64_t until);
    /// Null if the state is not active, or not timed.
    const Clock* clockOf(StateIndex state) const;
    void startClock(StateIndex state, std::int64_t since);

    /// Adds an entry after the others of its keeper.
    void keep(const PausedTime& entry);
    /// Drops what a history or a record keeps. Newer records of that stack move down.
    void release(PausedTime::Keeper keeper);
    void releaseStack(StateIndex owner);
};

} // namespace statewick
