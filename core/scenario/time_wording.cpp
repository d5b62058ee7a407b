#include "core/scenario/time_wording.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/expression_text.h"
#include "core/scenario/log_row.h"
#include "core/scenario/wording.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

std::string describeElapsed(const Definition& definition, StateIndex state, std::int64_t milliseconds) {
    return phrase("{} is {}", textOfExpression(definition, {Op::Elapsed, Type::Int, state}),
                  formatTime(milliseconds));
}

} // namespace

std::vector<ComingAlarm> elapsedAlarmsOf(const Machine& machine, std::int64_t from) {
    const Program& program = machine.program();
    std::vector<ComingAlarm> alarms;
    for (const Ongoing::Clock& clock : machine.ongoing().clocks) {
        // Several states may wait for the same instant.
        std::vector<std::int32_t> listed;
        for (const Definition::Alarm& alarm : program.alarmsOf(clock.state)) {
            if (clock.since + alarm.at >= from && machine.isActive(alarm.source) &&
                std::ranges::count(listed, alarm.at) == 0) {
                listed.push_back(alarm.at);
                alarms.push_back(
                    {clock.since + alarm.at, describeElapsed(program.definition(), clock.state, alarm.at)});
            }
        }
    }
    std::ranges::stable_sort(alarms, {}, &ComingAlarm::due);
    return alarms;
}

std::vector<ComingAlarm> comingAlarmsOf(const Machine& machine) {
    if (machine.status() != Status::Running) {
        return {};
    }
    std::vector<ComingAlarm> alarms = elapsedAlarmsOf(machine, machine.now() + 1);
    for (const Ongoing::Cooldown& cooldown : machine.ongoing().cooldowns) {
        if (cooldown.until != Ongoing::Cooldown::never) {
            alarms.push_back(
                {cooldown.until, describeCooldownEnd(machine.program().definition(), cooldown.transition)});
        }
    }
    std::ranges::stable_sort(alarms, {}, &ComingAlarm::due);
    return alarms;
}

std::string describeCooldownEnd(const Definition& definition, int transition) {
    return phrase("the cooldown of {} ends", describeMove(definition, transition));
}

std::string describePausedTime(const Definition& definition, std::span<const PausedTime> paused) {
    std::vector<std::string> parts;
    for (const PausedTime& time : paused) {
        if (time.transition >= 0) {
            const std::string move = describeMove(definition, time.transition);
            parts.push_back(time.milliseconds == PausedTime::spent
                                ? phrase("the timer of {} is spent", move)
                                : phrase("{} has {} left", move, formatTime(time.milliseconds)));
        } else if (definition.states[time.state].isTimed) {
            parts.push_back(describeElapsed(definition, time.state, time.milliseconds));
        }
    }
    return join(parts, ", ");
}

} // namespace statewick::inline analysis
