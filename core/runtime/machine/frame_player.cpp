#include "core/runtime/machine/frame_player.h"

#include "core/runtime/machine/hot_path.h"
#include "core/runtime/machine/scheduler.h"

#include <algorithm>

namespace statewick {
namespace {

/// The first instant at which a timer, an alarm or a tick of the chart's own clock comes due.
std::int64_t nextDue(const Program& program, const MachineState& state) {
    // So that a quiet advance's length is an int.
    std::int64_t due = (std::min)(state.now + (IntRange::max)(), endOfTime);
    if (const EventList& timers = state.pending.read().timers; !timers.empty()) {
        due = (std::min)(due, timers[0].due);
    }
    if (const std::int32_t period = program.definition().tickEvery; period > 0) {
        due = (std::min)(due, (state.now / period + 1) * period);
    }
    return program.features().alarms ? (std::min)(due, nextAlarmOf(program, state)) : due;
}

STATEWICK_OUT_OF_LINE bool holdsCalmly(const Program& program, MachineState& state, const Node& condition) {
    const StepContext context(program, state, nullptr, nullptr);
    return Evaluator(context).truth(condition);
}

/// A `set` or a restore may have enabled one, and a veto may have held one back.
bool isAnySteadyEnabled(const Program& program, MachineState& state, const Frame& frame) {
    return std::ranges::any_of(frame.steady, [&](int index) {
        const Program::TransitionFacts& facts = program.transitionFacts(index);
        const bool holds =
            facts.isGuardSimple
                ? facts.simpleGuard.holds(state.values.data())
                : holdsCalmly(program, state, program.definition().transitions[index].guard->tree);
        return holds && (!facts.hasExtraConditions || meetsExtraConditions(program, state, index));
    });
}

/// That of the one active leaf that does more than wait, or else of any. Null if no frame will do.
const Frame* frameOfTick(const Program& program, MachineState& state) {
    const auto isBusy = [](const Frame* frame) {
        return frame && (frame->first->kind != Frame::Stage::Kind::End || frame->hasTicks);
    };
    const Frame* chosen = nullptr;
    bool isQuiet = true;
    state.bits.forEachIn(program.leaves(), [&](StateIndex leaf) {
        if (isQuiet) {
            const Frame& frame = program.frames().of(leaf);
            isQuiet = frame.isUsable && !(isBusy(chosen) && isBusy(&frame)) &&
                      !isAnySteadyEnabled(program, state, frame);
            chosen = isBusy(chosen) ? chosen : &frame;
        }
    });
    return isQuiet ? chosen : nullptr;
}

} // namespace

STATEWICK_HOT_PATH bool FramePlayer::becomesQuietFor(Machine& machine, std::int64_t milliseconds) {
    const Program& program = machine.program();
    MachineState& state = machine.m_state;
    if (milliseconds <= 0 || machine.m_observer || machine.mustQueueCalls() ||
        state.status != Status::Running ||
        (program.definition().pacing == Pacing::Immediate && !machine.queue().empty())) {
        return false;
    }
    const std::int64_t until = nextDue(program, state);
    if (milliseconds >= until - state.now) {
        return false;
    }
    const Frame* frame = nullptr;
    if (program.definition().tickEvery == 0) {
        frame = frameOfTick(program, state);
        if (!frame) {
            return false;
        }
        state.event = {Event::Kind::Tick};
        state.sender = Value::nobody();
    }
    state.firstStage = frame ? frame->first : nullptr;
    state.progress.runsTickBlocks = frame && frame->hasTicks;
    state.progress.quietFor = static_cast<std::int32_t>(until - state.now);
    return true;
}

FramePlayer::Arguments FramePlayer::computeArguments(Machine& machine, const Node& call) {
    const StepContext context(machine.program(), machine.m_state, nullptr, nullptr);
    Evaluator evaluator(context);
    Arguments computed;
    std::ranges::transform(call.args, computed.begin(),
                           [&](const Node& each) { return evaluator.value(each); });
    return computed;
}

/// An answer that calls for a fault or a warning is the scheduler's.
const Frame::Stage* FramePlayer::followAnyAnswer(Machine& machine, const Stage& poll,
                                                 const FrameLog::Call& call) {
    const std::optional<Value> answer = call.answer().as(poll.type);
    if (!answer || !machine.program().definition().host[poll.index].result->isInRange(*answer)) {
        return &Frame::handOver;
    }
    if (!poll.computedBound) {
        return byOrder(poll, call.number, poll.bound);
    }
    const StepContext context(machine.program(), machine.m_state, nullptr, nullptr);
    return byOrder(poll, call.number, Evaluator(context).value(*poll.computedBound).asFloat());
}

const Frame::Stage* FramePlayer::playCalm(Machine& machine, const Stage& stage) {
    const Program& program = machine.program();
    if (stage.kind == Stage::Kind::Run) {
        const StepContext context(program, machine.m_state, nullptr, nullptr);
        const PreparedStatement statement{stage.node, {}};
        CodeRunner(context).run({&statement, 1}, {"tick"});
        return stage.next[0];
    }
    const bool holds = stage.kind == Stage::Kind::Holds
                           ? holdsCalmly(program, machine.m_state, *stage.node)
                           : meetsExtraConditions(program, machine.m_state, stage.index);
    return stage.next[holds ? 1 : 0];
}

STATEWICK_HOT_PATH void FramePlayer::finishTick(Machine& machine, const FrameLog& log) {
    const StepContext context(machine.program(), machine.m_state, machine.m_host, machine.m_observer);
    std::vector<Value>& answers = context.workspace.earlyAnswers;
    std::for_each(log.calls().rbegin(), log.calls().rend(), [&answers](const FrameLog::Call& call) {
        if (call.isAnswered) {
            answers.push_back(call.answer());
        }
    });
    Scheduler scheduler(context);
    scheduler.finishTick();
    scheduler.run();
}

} // namespace statewick
