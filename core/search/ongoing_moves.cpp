// The part of SuccessorGenerator that deals with the game's reactions, tasks, `elapsed` and `resume`.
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

void SuccessorGenerator::noteGameCalled(int function) {
    const Definition::HostFunction& called = m_program.definition().host[function];
    if (m_choices.calls.size() == 1) {
        m_tasks = {.macrostepOfFirstCall = m_observer.macrosteps};
    }
    m_tasks.started += called.isTask ? 1 : 0;
    if (m_isReacting && !m_tasks.hasSent && mayQueueAnother()) {
        sendFromCall();
    }
    if (m_isReacting && called.isTask && !m_tasks.isGoingRound) {
        if (const std::size_t outcome = m_choices.pickIndex(called.canFail ? 3 : 2); outcome > 0) {
            endTask(m_state.ongoing().tasks.back().state, outcome == 1);
            m_choices.reactions.push_back(
                {outcome == 1 ? Reaction::Kind::Finish : Reaction::Kind::Fail, m_choices.calls.size() - 1});
        }
    }
}

void SuccessorGenerator::sendFromCall() {
    const std::size_t chosen = m_choices.pickIndex(m_alphabet.events().size() + 1);
    if (chosen == 0) {
        return;
    }
    const InputEvent& input = m_alphabet.events()[chosen - 1];
    Reaction sent{.kind = Reaction::Kind::Send, .call = m_choices.calls.size() - 1, .event = input.name};
    chooseParams(input, sent.params);
    sent.sender = m_cone.readsSender ? m_choices.pickSender() : sent.sender;
    m_state.pending.edit().queue.append(
        {input.event < 0 ? Event{Event::Kind::Undeclared} : Event{Event::Kind::Declared, input.event},
         sent.sender},
        sent.params);
    m_choices.reactions.push_back(std::move(sent));
    m_tasks.hasSent = true;
}

/// A task that ends at once may start itself again for ever. That is the game's loop, and no runaway.
void SuccessorGenerator::noteOutcomeTaken() {
    if (!m_isReacting || m_choices.calls.empty() || m_tasks.isGoingRound) {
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
