// The part of SuccessorGenerator that deals with tasks, `elapsed` and `resume`.
#include "core/base/phrase.h"
#include "core/search/successor_generator.h"

#include <algorithm>

namespace statewick::search {

bool SuccessorGenerator::tryEndingTasks(const Visitor& visit) {
    const Definition& definition = m_program.definition();
    const auto tryOutcome = [&](StateIndex state, PlayStep::Kind kind) {
        m_move.kind = kind;
        m_move.task = state;
        return tryMove(visit);
    };
    return std::ranges::all_of(m_from.ongoing().tasks, [&](const Ongoing::Task& task) {
        return tryOutcome(task.state, PlayStep::Kind::Finish) &&
               (!definition.host[definition.taskOf(task.state)].canFail ||
                tryOutcome(task.state, PlayStep::Kind::Fail));
    });
}

/// Puts the outcome in the queue, as Machine::finishTask() does.
void SuccessorGenerator::endTask(StateIndex state, bool succeeds) {
    std::erase_if(m_state.editOngoing().tasks,
                  [state](const Ongoing::Task& task) { return task.state == state; });
    m_state.pending.edit().queue.append(
        {{succeeds ? Event::Kind::TaskDone : Event::Kind::TaskFailed, state}, m_self});
}

void SuccessorGenerator::noteTaskStarted(int function) {
    if (m_tasks.started++ == 0) {
        m_tasks.macrostepOfFirst = m_observer.macrosteps;
    }
    if (m_isEndingAtOnce && !m_tasks.isGoingRound) {
        const std::size_t outcome =
            m_choices.pickIndex(m_program.definition().host[function].canFail ? 3 : 2);
        if (outcome > 0) {
            endTask(m_state.ongoing().tasks.back().state, outcome == 1);
        }
    }
}

/// A task that ends at once may start itself again for ever. That is the game's loop, and no runaway.
void SuccessorGenerator::noteOutcomeTaken() {
    if (!m_isEndingAtOnce || m_tasks.started == 0 || m_tasks.isGoingRound) {
        return;
    }
    Key key(m_codec.width());
    std::vector<MoveTiming::Source> clocks;
    keepClocksRunning();
    m_codec.writeControl(m_state, {}, clocks, key);
    m_codec.writeVariables(m_state, key);
    std::vector<std::int64_t> machine(key.begin(), key.end());
    machine.insert(machine.end(), {static_cast<std::int64_t>(m_state.event.kind), m_state.event.index,
                                   m_state.progress.isTickDue, m_state.progress.isAlarmDue});
    for (const MoveTiming::Source& clock : clocks) {
        machine.insert(machine.end(), {clock.clock, clock.delay});
    }
    m_tasks.isGoingRound = !m_tasks.seen.insert(std::move(machine)).second;
}

void SuccessorGenerator::keepClocksRunning() {
    m_codec.ongoing().keepRunning(m_move.timing,
                                  [this](StateIndex state) { return m_observer.hasEntered(state); });
}

void SuccessorGenerator::noteOngoing() {
    // If the call ends with the macrostep that starts a task, its outcome may as well be the next call.
    if (m_tasks.started > 0 &&
        (m_tasks.started > 1 || m_observer.macrosteps > m_tasks.macrostepOfFirst ||
         m_targetMoment.phase == Phase::MidWait || !m_state.pending.read().queue.empty())) {
        m_isWorthEndingAtOnce = true;
        m_mayEndTaskAtOnce = true;
        m_couldEverEndTaskAtOnce = true;
    }
    if (std::ranges::any_of(m_observer.resumed,
                            [this](const PausedTime& entry) { return m_codec.ongoing().isGuessed(entry); })) {
        markGuess(phrase("'resume' can go on with any time left, and only some were tried; test it with "
                         "scenarios, or let the time start again"));
    }
    if (m_hasTarget) {
        guessPausedTime();
        keepClocksRunning();
    }
}

/// A zone cannot hold a clock that stands still, so a timer that is paused keeps the most that it can have
/// left.
void SuccessorGenerator::guessPausedTime() {
    for (PausedTime& entry : m_state.editOngoing().paused) {
        if (const MoveTiming::Source timer = sourceOfClock(entry.milliseconds + m_state.now, m_state.now);
            timer.clock != 0) {
            entry.milliseconds = m_zone.after({m_move.timing.delay, m_move.timing.due, {timer}}).bound(1, 0);
        }
    }
}

} // namespace statewick::search
