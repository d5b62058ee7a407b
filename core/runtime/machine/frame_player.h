#pragma once

#include "core/runtime/machine/hot_path.h"
#include "core/runtime/machine/machine.h"

namespace statewick {

/// Plays a machine's quiet frames, which need none of what the scheduler sets up for a call.
class FramePlayer {
public:
    explicit FramePlayer(Machine& machine) : m_machine(machine), m_state(machine.m_state) {}

    /// Whether nothing comes due in such an advance, and a Frame has all that its tick does.
    bool isQuietFor(std::int64_t milliseconds) const {
        return isStillQuietFor(milliseconds) || becomesQuietFor(m_machine, milliseconds);
    }
    /// The same, as far as it is known from the last frame.
    bool isStillQuietFor(std::int64_t milliseconds) const {
        return milliseconds > 0 && milliseconds < m_state.progress.quietFor && !m_state.progress.isInCall;
    }

    /// Makes that advance, and returns whether it is over. If not, handOver() must follow.
    /// `game` has the host's command() and query() in a form that can be inlined, and hasHooks(). Only if it
    /// `isRecorded` are its commands sure to be logged.
    template <class Game>
    bool play(Game game, FrameLog& log) const;
    void handOver(const FrameLog& log) const { finishTick(m_machine, log); }

private:
    using Stage = Frame::Stage;
    using Arguments = std::array<Value, Frame::mostArguments>;

    /// Notes an answer, and gives it as a number.
    static double note(const Value& answer, FrameLog::Call& call) {
        const double number = answer.asFloat();
        call.isAnswered = true;
        call.type = answer.type();
        call.number = number;
        return number;
    }
    static const Stage* byOrder(const Stage& poll, double number, double bound) {
        return number > bound    ? poll.next[2]
               : number < bound  ? poll.next[0]
               : number == bound ? poll.next[1]
                                 : &Frame::handOver;
    }

    // These take the machine, so that a player never needs an address.
    /// Plays one of the rarer kinds, and gives the next stage.
    template <class Game>
    STATEWICK_OUT_OF_LINE static const Stage* playRare(Machine& machine, Game game, const Stage& stage,
                                                       FrameLog& log);
    static bool becomesQuietFor(Machine& machine, std::int64_t milliseconds);
    static Arguments computeArguments(Machine& machine, const Node& call);
    static const Stage* followAnyAnswer(Machine& machine, const Stage& poll, const FrameLog::Call& call);
    static const Stage* playCalm(Machine& machine, const Stage& stage);
    static void finishTick(Machine& machine, const FrameLog& log);

    Machine& m_machine;
    MachineState& m_state;
};

template <class Game>
const Frame::Stage* FramePlayer::playRare(Machine& machine, Game game, const Stage& stage, FrameLog& log) {
    if (stage.kind > Stage::Kind::AnyPoll) {
        return playCalm(machine, stage);
    }
    const Arguments computed = computeArguments(machine, *stage.node);
    const std::span<const Value> arguments(computed.data(), stage.node->args.size());
    FrameLog::Call& call = log.begin(stage.index);
    if (stage.kind == Stage::Kind::AnyCommand) {
        game.command(stage.index, arguments);
        return stage.next[0];
    }
    note(game.query(stage.index, arguments), call);
    return followAnyAnswer(machine, stage, call);
}

template <class Game>
bool FramePlayer::play(Game game, FrameLog& log) const {
    m_state.now += log.length;
    m_state.progress.quietFor -= log.length;
    const Stage* stage = m_state.firstStage;
    if (!stage) {
        return true;
    }
    m_state.event.index = log.length;
    m_state.progress.isInCall = true;
    // Each kind has a loop of its own, so that the processor can foresee where a frame goes.
    for (;; stage = playRare(m_machine, game, *stage, log)) {
        for (; stage->kind == Stage::Kind::Command; stage = stage->next[0]) {
            const Value dt = log.length;
            if (Game::isRecorded) {
                log.begin(stage->index);
            }
            game.command(stage->index, stage->takesDt ? std::span(&dt, 1) : std::span(stage->arguments));
        }
        while (stage->kind < Stage::Kind::End) {
            if (stage->kind == Stage::Kind::Test) {
                stage = stage->next[stage->simpleGuard.holds(m_state.values.data()) ? 1 : 0];
                continue;
            }
            FrameLog::Call& call = log.begin(stage->index);
            const Value answer = game.query(stage->index, stage->arguments);
            const double number = note(answer, call);
            stage = answer.type() == stage->type ? byOrder(*stage, number, stage->bound)
                                                 : followAnyAnswer(m_machine, *stage, call);
        }
        if (stage->kind <= Stage::Kind::HandOver) [[likely]] {
            break;
        }
    }
    if (game.hasHooks() && m_state.progress.runsTickBlocks) [[unlikely]] {
        m_machine.m_host->progressed();
    }
    // Whatever the game has asked of the machine meanwhile has ended the quiet.
    if (stage->kind != Stage::Kind::End || m_state.progress.quietFor == 0) [[unlikely]] {
        return false;
    }
    m_state.progress.isInCall = false;
    return true;
}

} // namespace statewick
