#include "core/scenario/stand_in/stand_in.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// The output function of SplitMix64.
std::uint64_t scrambledSeed(std::uint64_t number) {
    number = (number ^ (number >> 30U)) * 0xBF58476D1CE4E5B9U;
    number = (number ^ (number >> 27U)) * 0x94D049BB133111EBU;
    return number ^ (number >> 31U);
}

} // namespace

std::int32_t derivedSeed(std::uint64_t seed, std::uint64_t purpose) {
    constexpr std::uint64_t stride = 0x9E3779B97F4A7C15U;
    return static_cast<std::int32_t>(scrambledSeed(scrambledSeed(seed + stride) + (purpose + 1) * stride) %
                                     Random::largestState);
}

StandIn::StandIn(std::shared_ptr<const StandInPlan> plan) : Host(Hooks::None), m_plan(std::move(plan)) {
    if (m_plan->game) {
        m_state.game.emplace(m_plan->game, static_cast<Host*>(this));
    }
}

void StandIn::returnTo(const Snapshot& snapshot) {
    m_state = snapshot;
    if (m_state.game) {
        m_state.game->setHost(this);
    }
}

void StandIn::seed(std::uint64_t seed) {
    m_state.luck = Random(derivedSeed(seed, 0));
    if (m_state.game) {
        m_state.game->seed(derivedSeed(seed, 1));
    }
}

void StandIn::advance(std::int64_t milliseconds) {
    const std::int64_t end = now() + milliseconds;
    do {
        goTo(std::min(end, nextInstant()));
    } while (now() < end && !isStopped());
}

Result<Value> StandIn::judge(const Formula& formula, Random& luck) {
    const Rehearsal rehearsal(*this, luck);
    return compute(formula);
}

std::int64_t StandIn::nextDueOf(const Machine& machine, bool needsFrames) {
    if (machine.status() != Status::Running) {
        return never;
    }
    const std::int64_t period = needsFrames ? frameMilliseconds : machine.program().definition().tickEvery;
    std::int64_t due = period > 0 ? (machine.now() / period + 1) * period : never;
    if (!machine.timers().empty()) {
        due = std::min(due, machine.timers()[0].due);
    }
    return machine.program().features().alarms ? std::min(due, machine.nextAlarm()) : due;
}

void StandIn::stepAfterTick(Machine& machine) {
    const Definition& definition = machine.program().definition();
    if (definition.pacing == Pacing::Stepped && !machine.isPaused() && !machine.queue().empty() &&
        machine.now() % (definition.tickEvery > 0 ? definition.tickEvery : frameMilliseconds) == 0) {
        machine.step();
    }
}

std::int64_t StandIn::nextOwnInstant(bool gameNeedsFrames) const {
    return std::min(m_state.game ? nextDueOf(*m_state.game, gameNeedsFrames) : never,
                    m_state.tasks.nextDue());
}

std::int64_t StandIn::nextTimer() const {
    const bool hasTimer = game() && !game()->timers().empty();
    return std::min({hasTimer ? game()->timers()[0].due : never, game() ? game()->nextAlarm() : never,
                     m_state.tasks.nextDue()});
}

void StandIn::advanceTo(Machine& machine, std::int64_t instant, bool needsFrames) {
    const std::int64_t wait = instant - machine.now();
    if (needsFrames) {
        const bool endsAFrame = wait > 0 && instant % frameMilliseconds == 0;
        machine.advanceOnSharedClock(wait, endsAFrame ? std::optional(frameMilliseconds) : std::nullopt);
    } else {
        machine.advance(wait);
    }
}

void StandIn::advanceGameTo(std::int64_t instant, bool gameNeedsFrames) {
    if (m_state.game && m_state.game->status() == Status::Running && instant > m_state.game->now()) {
        advanceTo(*m_state.game, instant, gameNeedsFrames);
        stepAfterTick(*m_state.game);
    }
}

std::optional<Value> StandIn::ask(Machine& machine, const Node& answer, Host& host) {
    if (answer.op == Op::Variable) {
        return machine.variables()[answer.index];
    }
    constexpr int mostAskers = 16;
    if (m_askers == mostAskers && !std::exchange(m_isCircular, true)) {
        report(Fault::Kind::Runaway,
               phrase("runaway: guards of the chart and of the stand-in ask each other in a circle"));
    }
    if (m_isCircular) {
        return std::nullopt;
    }
    ++m_askers;
    Result<Value> value = machine.evaluateInPlace(answer, &host);
    m_isCircular = --m_askers > 0 && m_isCircular;
    if (!value) {
        report(Fault::Kind::Code,
               phrase("in the guard {}: {}", quote(machine.program().definition().guards[answer.index].name),
                      value.error().message));
        return std::nullopt;
    }
    return std::move(*value);
}

void StandIn::tellGame(const Partnership::Event& event, std::span<const Value> arguments,
                       const Value& sender) {
    if (m_state.game) {
        std::vector<Value> params;
        arrangeArguments(event, m_plan->game->definition(), arguments, params);
        m_state.game->send(event.index, params, sender);
    }
}

Result<Value> StandIn::readOwn(const Formula::Reading& reading, std::span<const Value> arguments) {
    if (reading.kind == Formula::Reading::Kind::Game && m_state.game) {
        return m_state.game->evaluateInPlace(reading.node, this);
    }
    if (reading.kind == Formula::Reading::Kind::Argument) {
        return arguments[reading.node.index];
    }
    return Value(
        static_cast<std::int32_t>(std::min<std::int64_t>(now(), std::numeric_limits<std::int32_t>::max())));
}

void StandIn::beginTask(const Joint::Task& timing, Machine& machine, Asker& host, RunningTask task,
                        std::span<const Value> arguments) {
    const auto valueOf = [&](const Formula& formula) {
        const Result<Node> tree = withReadings(
            formula, [&](const Formula::Reading& reading) { return readOwn(reading, arguments); });
        return tree ? machine.evaluateInPlace(*tree, &host) : tree.error();
    };
    const Result<Value> takes = valueOf(timing.takes);
    const Result<Value> fails = takes ? valueOf(timing.fails) : takes;
    if (!fails) {
        return report(Fault::Kind::Code, phrase("in the timing of a task: {}", fails.error().message));
    }
    task.due = now() + std::max(takes->asInt(), 0);
    task.fails = fails->asBool();
    m_state.tasks.add(std::move(task));
}

std::optional<StandIn::RunningTask> StandIn::takeDueTask(int& count, int machines) {
    if (m_state.tasks.nextDue() > now()) {
        return std::nullopt;
    }
    if (++count > bounds::runawaySteps + 10 * machines) {
        while (m_state.tasks.nextDue() <= now()) {
            m_state.tasks.takeNext();
        }
        report(Fault::Kind::Runaway,
               phrase("runaway: more than 10,000 tasks end at one instant; have them take some time"));
        return std::nullopt;
    }
    return m_state.tasks.takeNext();
}

void StandIn::report(Fault::Kind kind, std::string message) {
    if (onFault && !isRehearsing()) {
        onFault({kind, std::move(message)});
    }
}

void StandIn::fault(const Fault& fault) {
    report(fault.kind, phrase("in the stand-in: {}", fault.message));
}

std::optional<std::int32_t> StandIn::random(std::int32_t low, std::int32_t high) {
    return m_idleLuck ? std::optional(m_idleLuck->between(low, high)) : std::nullopt;
}

std::optional<bool> StandIn::chance(double probability) {
    return m_idleLuck ? std::optional(m_idleLuck->chance(probability)) : std::nullopt;
}

} // namespace statewick::inline analysis
