#pragma once

#include "core/runtime/machine/machine.h"

// How the log and the debugger speak of cooldowns, of `elapsed`, and of time that stood still.
namespace statewick::inline analysis {

/// An instant at which time alone has eventless transitions tried.
struct ComingAlarm {
    std::int64_t due;
    std::string text;
};

/// Each `elapsed` that an active state waits for, and that is due at the time `from` or later. The soonest
/// comes first.
std::vector<ComingAlarm> elapsedAlarmsOf(const Machine& machine, std::int64_t from);
/// Those still to come, and the ends of the cooldowns. The soonest comes first.
std::vector<ComingAlarm> comingAlarmsOf(const Machine& machine);
/// `the cooldown of Patrol → Chase ends`
std::string describeCooldownEnd(const Definition& definition, int transition);
/// What a state that resumes has kept: `A → B has 0.600s left`. Empty if it has no timer and no `elapsed`.
std::string describePausedTime(const Definition& definition, std::span<const PausedTime> paused);

} // namespace statewick::inline analysis
