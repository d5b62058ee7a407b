#include "core/runtime/machine/timekeeper.h"

#include "core/base/phrase.h"

#include <algorithm>

namespace statewick {

std::int64_t nextAlarmOf(const Program& program, const MachineState& state) {
    std::int64_t next = Ongoing::Cooldown::never;
    if (state.status != Status::Running) {
        return next;
    }
    for (const Ongoing::Cooldown& cooldown : state.ongoing().cooldowns) {
        next = (std::min)(next, cooldown.until);
    }
    for (const Ongoing::Clock& clock : state.ongoing().clocks) {
        for (const Definition::Alarm& alarm : program.alarmsOf(clock.state)) {
            if (clock.since + alarm.at > state.now && state.bits.test(alarm.source)) {
                next = (std::min)(next, clock.since + alarm.at);
            }
        }
    }
    return next;
}

void Timekeeper::startTimers(StateIndex state) {
    for (const int transition : m_context.program.facts(state).timers) {
        startTimer(transition);
    }
}

void Timekeeper::startTimer(int index) {
    const Definition::Transition& transition = m_context.definition.transitions[index];
    const CodeOwner owner = CodeOwner::ofTransition(transition.delayKey(), index);
    const std::optional<std::int32_t> delay = m_runner.integer(*transition.after, owner);
    if (delay && *delay < 1 && transition.repeats) {
        m_runner.report(phrase("a timer cannot repeat every {} ms", *delay), owner);
    } else if (delay) {
        schedule(index, (std::max)(0, *delay));
    }
}

void Timekeeper::schedule(int transition, std::int64_t delay) {
    m_state.pending.edit().timers.insertByDue(
        {.event = {Event::Kind::Timer, transition}, .sender = m_context.self(), .due = m_state.now + delay});
}

void Timekeeper::stop(StateIndex state) {
    Pending* pending = m_state.pending.get();
    if (pending && !m_context.program.facts(state).timers.empty()) {
        const auto isOwnTimer = [&](const Envelope& envelope) {
            return envelope.event.kind == Event::Kind::Timer &&
                   m_context.definition.transitions[envelope.event.index].source == state;
        };
        pending->timers.eraseIf(isOwnTimer);
        pending->queue.eraseIf(isOwnTimer);
    }
    if (Ongoing* ongoing = pending ? pending->ongoing.get() : nullptr) {
        std::erase_if(ongoing->clocks, [state](const Ongoing::Clock& clock) { return clock.state == state; });
    }
}

void Timekeeper::startCooldown(int index) {
    const Definition::Transition& transition = m_context.definition.transitions[index];
    std::int64_t until = Ongoing::Cooldown::never;
    if (!transition.once) {
        until =
            m_state.now +
            m_runner.integer(*transition.cooldown, CodeOwner::ofTransition("cooldown", index)).value_or(0);
    }
    if (until > m_state.now) {
        m_state.editOngoing().turnOff(m_context.program.rationOf(index), until);
        if (m_context.observer) {
            m_context.observer->cooldownBegun(index, until);
        }
    }
}

void Timekeeper::endCooldowns() {
    std::erase_if(m_state.editOngoing().cooldowns, [this](const Ongoing::Cooldown& cooldown) {
        const bool isOver = cooldown.until <= m_state.now;
        if (isOver && m_context.observer) {
            m_context.observer->cooldownEnded(cooldown.transition);
        }
        return isOver;
    });
}

/// Under stepped pacing, one that is due waits in the queue.
std::int64_t Timekeeper::timeLeft(int transition) const {
    const Pending& pending = m_state.pending.read();
    for (const EventList* list : {&pending.timers, &pending.queue}) {
        for (std::size_t position = 0; position < list->size(); ++position) {
            if ((*list)[position].event == Event{Event::Kind::Timer, transition}) {
                return std::max<std::int64_t>((*list)[position].due - m_state.now, 0);
            }
        }
    }
    return PausedTime::spent;
}

void Timekeeper::pause(StateIndex state, PausedTime::Keeper keeper) {
    m_state.editOngoing().keep({keeper, state, -1, m_state.elapsed(state)});
    for (const int transition : m_context.program.facts(state).timers) {
        m_state.editOngoing().keep({keeper, state, transition, timeLeft(transition)});
    }
}

void Timekeeper::resumeClock(std::span<const PausedTime> paused) {
    if (m_context.isTimed(paused.front().state)) {
        m_state.editOngoing().startClock(paused.front().state, m_state.now - paused.front().milliseconds);
    }
}

void Timekeeper::resumeTimers(std::span<const PausedTime> paused) {
    for (const int transition : m_context.program.facts(paused.front().state).timers) {
        const auto found = std::ranges::find(paused, transition, &PausedTime::transition);
        if (found == paused.end()) {
            // The chart has gained this timer since the save.
            startTimer(transition);
        } else if (found->milliseconds != PausedTime::spent) {
            schedule(transition, found->milliseconds);
        }
    }
}

} // namespace statewick
