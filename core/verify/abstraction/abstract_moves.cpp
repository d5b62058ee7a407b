// Which moves an AbstractMachine has in a situation.
#include "core/verify/abstraction/abstract_machine.h"

namespace statewick::abstraction {

Situation AbstractMachine::origin() const {
    Situation situation(m_skeleton);
    for (const Definition::Field& field : m_definition.variables) {
        const Partition& partition = m_precision.ofVariable(static_cast<int>(situation.cells.size()));
        situation.cells.push_back(
            field.input == InputKind::None
                ? partition.cellsAround(m_skeleton.ranges.of(field.initialValue())).first
                : Situation::unread);
    }
    return situation;
}

std::vector<AbstractMove> AbstractMachine::movesFrom(const Situation& from) const {
    using Role = AbstractMove::Role;
    using Kind = AbstractMove::Kind;
    if (from.control.status == Status::NotStarted) {
        return {{Role::Offered, Kind::Start}};
    }
    std::vector<AbstractMove> moves;
    const bool isRunning = from.control.status == Status::Running;
    if (from.phase == Situation::Phase::AtRest) {
        if (std::ranges::count(m_definition.rules, RuleKind::AlwaysPossible, &Definition::Rule::kind) > 0) {
            moves.push_back({Role::Offered, Kind::Look});
        }
        if (isRunning) {
            addGameMoves(from, false, moves);
            addTimeMoves(from, Role::Due, true, moves);
        }
        return moves;
    }
    const bool isStepped = m_definition.pacing == Pacing::Stepped;
    if (!from.queue.empty()) {
        moves.push_back({Role::Due, Kind::Step});
    }
    if (from.queue.empty() || isStepped) {
        addTimeMoves(from, Role::Due, false, moves);
    }
    // Between two steps, a game with stepped pacing may do anything.
    if (isStepped) {
        addTimeMoves(from, Role::Aside, true, moves);
    }
    if (isStepped || (from.queue.empty() ? from.wasGameCalled : from.queue.front().mayBePreceded)) {
        addGameMoves(from, true, moves);
    }
    return moves;
}

void AbstractMachine::addGameMoves(const Situation& from, bool isAside,
                                   std::vector<AbstractMove>& moves) const {
    using Role = AbstractMove::Role;
    using Kind = AbstractMove::Kind;
    // One event that nobody listens to stands for all, since it only has the eventless transitions tried.
    bool wantsUnheard = m_skeleton.program->features().eventless || m_skeleton.cone.conditionsReadInput;
    int index = 0;
    for (const Skeleton::GameEvent& sent : m_skeleton.gameEvents) {
        const bool isHeard = std::ranges::any_of(
            sent.listeners, [&](StateIndex source) { return from.control.bits.test(source); });
        if (isHeard || sent.isAlwaysNoticed || std::exchange(wantsUnheard, false)) {
            moves.push_back({isAside ? Role::Aside : Role::Offered, Kind::Send, index});
        }
        ++index;
    }
    for (const Ongoing::Task& task : from.control.ongoing().tasks) {
        moves.push_back({isAside ? Role::Aside : Role::TaskEnd, Kind::Finish, task.state});
        if (m_definition.host[m_definition.taskOf(task.state)].canFail) {
            moves.push_back({isAside ? Role::Aside : Role::TaskEnd, Kind::Fail, task.state});
        }
    }
}

void AbstractMachine::addTimeMoves(const Situation& from, AbstractMove::Role role, bool hasTimePassed,
                                   std::vector<AbstractMove>& moves) const {
    using Kind = AbstractMove::Kind;
    using search::Ticking;
    const bool isWaiting = hasTimePassed || from.phase == Situation::Phase::InWait;
    const auto mayBeDue = [&](Due due) {
        return due == Due::PerhapsNow || (due == Due::Sometime && isWaiting) ||
               (due == Due::Later && hasTimePassed);
    };
    const EventList& timers = from.control.pending.read().timers;
    for (std::size_t position = 0; position < timers.size(); ++position) {
        bool isNext = mayBeDue(static_cast<Due>(timers[position].due));
        for (std::size_t other = 0; other < timers.size(); ++other) {
            isNext =
                isNext && !m_skeleton.comesBefore(timers[other].event.index, timers[position].event.index);
        }
        if (isNext) {
            moves.push_back({role, Kind::Timer, timers[position].event.index});
        }
    }
    for (int position = 0; std::cmp_less(position, from.countdowns.size()); ++position) {
        if (mayBeDue(from.countdowns[position].due)) {
            moves.push_back({role, Kind::Countdown, position});
        }
    }
    if (from.alarm != Situation::Alarm::None) {
        moves.push_back({role, Kind::Alarm});
    }
    const bool awaitsTick =
        isWaiting && m_skeleton.ticking != Ticking::Unnoticed && (hasTimePassed || !from.hasTicked);
    const bool mustTick = awaitsTick && m_skeleton.ticking == Ticking::AfterEachWait;
    if (from.alarm != Situation::Alarm::Due && awaitsTick) {
        moves.push_back({role, Kind::Tick});
    }
    if (from.alarm != Situation::Alarm::Due && !hasTimePassed && !mustTick && from.queue.empty()) {
        moves.push_back({role, Kind::End});
    }
    if (mustTick && hasTimePassed) {
        moves.push_back({AbstractMove::Role::Aside, Kind::EmptyTick});
    } else if (mustTick && from.alarm != Situation::Alarm::Due) {
        // A long wait goes on to later timers with no tick in between.
        moves.push_back({AbstractMove::Role::Aside, Kind::Linger});
    }
}

} // namespace statewick::abstraction
