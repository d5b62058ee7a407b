#include "core/verify/abstraction/abstract_machine.h"

#include "core/runtime/machine/scheduler.h"

namespace statewick::abstraction {
namespace {

// Timers that share a measure count as their sum, which is as sound, if weaker.
constexpr int firstTimerMeasure = 2 * AbstractEvaluator::mostRankedVariables;
constexpr Measures tickMeasure = Measures{1} << firstTimerMeasure;

Measures measureOfTimer(int transition) {
    return tickMeasure << (1 + transition % 23);
}

Measures measureOfCountdown(Countdown::Kind kind, int subject) {
    return tickMeasure << (24 + (subject + 3 * static_cast<int>(kind)) % 8);
}

Measures measureOfTask(StateIndex state) {
    return Measures{1} << (56 + state % 8);
}

} // namespace

AbstractMachine::AbstractMachine(const Skeleton& skeleton, const Precision& precision, ChoiceTree& choices)
    : Host(Hooks::None), wasEntered(skeleton.definition.states.size()), m_skeleton(skeleton),
      m_definition(skeleton.definition), m_precision(precision), m_choices(choices), m_now(skeleton),
      m_code(skeleton, precision, m_now, choices) {
    watchesValues = false;
}

Measures AbstractMachine::runningMeasures(const Situation& situation) const {
    Measures running = m_skeleton.ticking == search::Ticking::Periodic ? tickMeasure : 0;
    const EventList& timers = situation.control.pending.read().timers;
    for (std::size_t position = 0; position < timers.size(); ++position) {
        running |= measureOfTimer(timers[position].event.index);
    }
    for (const Countdown& each : situation.countdowns) {
        running |= each.due == Due::Never ? 0 : measureOfCountdown(each.kind, each.subject + each.sent.event);
    }
    for (const Ongoing::Task& task : situation.control.ongoing().tasks) {
        running |= measureOfTask(task.state);
    }
    return running;
}

Branch AbstractMachine::run(const Situation& from, const AbstractMove& move) {
    m_now = from;
    m_leaf = {};
    m_hasTarget = move.kind != AbstractMove::Kind::Look;
    m_deeds.clear();
    m_taken.clear();
    m_milestones.clear();
    m_ifRefused.clear();
    m_hasRepeated = false;
    begin(move);
    if (!m_hasTarget) {
        judgeRules(true);
        return m_leaf;
    }
    const bool isWait = from.phase == Situation::Phase::AtRest && move.role == AbstractMove::Role::Due;
    m_leaf.falls = isWait || move.role == AbstractMove::Role::TaskEnd ? runningMeasures(from) : 0;
    perform(move);
    closeEvent();
    if (m_code.hasFailed) {
        note(Deed::Kind::Faulted);
    }
    if (m_hasTarget) {
        for (const Milestone& milestone : m_milestones) {
            m_endedFrom.insert(milestone.summary);
        }
        settle();
    }
    m_leaf.falls &= ~m_leaf.rises;
    return m_leaf;
}

void AbstractMachine::endMove() {
    for (const auto& [summary, transitions] : std::exchange(m_hopefulLoops, {})) {
        if (!m_endedFrom.contains(summary)) {
            looping.insert(transitions.begin(), transitions.end());
        }
    }
    m_endedFrom.clear();
}

void AbstractMachine::begin(const AbstractMove& move) {
    using Kind = AbstractMove::Kind;
    const bool isAside = move.role == AbstractMove::Role::Aside;
    const bool isAboutTime = move.kind == Kind::Timer || move.kind == Kind::Countdown;
    if (m_now.phase == Situation::Phase::AtRest) {
        m_now.phase =
            isAboutTime || move.kind == Kind::Tick ? Situation::Phase::InWait : Situation::Phase::InCall;
    } else if (isAside) {
        // What follows need not be told apart from what follows a later instant.
        m_now.changeDues([](int, Due due) { return due == Due::Later ? Due::Sometime : due; });
        m_now.answers.clear();
        m_now.hasTicked = false;
        m_now.phase = isAboutTime ? Situation::Phase::InWait : m_now.phase;
    }
    m_code.beginRun(move.kind == Kind::Look ? Decider::Unknown : Decider::Game);
    m_code.isStarting = move.kind == Kind::Start;
}

void AbstractMachine::perform(const AbstractMove& move) {
    using Kind = AbstractMove::Kind;
    const auto call = [this](auto begin) {
        const StepContext context(*m_skeleton.program, m_now.control, this, this);
        Scheduler scheduler(context);
        begin(scheduler);
        scheduler.run();
    };
    switch (move.kind) {
    case Kind::Start:
        m_code.chooseFirstValues();
        return call([](Scheduler& scheduler) { scheduler.start(); });
    case Kind::Send:
        m_code.expectParamsFromGame();
        return deliver(m_skeleton.gameEvents[move.subject].event, Value::nobody(),
                       m_skeleton.gameEvents[move.subject].params);
    case Kind::Finish:
    case Kind::Fail:
        std::erase_if(m_now.control.editOngoing().tasks,
                      [&](const Ongoing::Task& task) { return task.state == move.subject; });
        return deliver(
            {move.kind == Kind::Finish ? Event::Kind::TaskDone : Event::Kind::TaskFailed, move.subject},
            m_skeleton.original->defaultSelf());
    case Kind::Step: {
        const SentEvent sent = std::move(m_now.queue.front().sent);
        m_now.queue.erase(m_now.queue.begin());
        return deliver(sent);
    }
    case Kind::Timer:
        return fireTimer(move.subject);
    case Kind::Countdown:
        return endCountdown(move.subject);
    case Kind::Alarm:
        m_now.alarm = Situation::Alarm::None;
        return deliver({}, Value::nobody());
    case Kind::Tick:
    case Kind::EmptyTick:
        m_code.isEmptyTick = move.kind == Kind::EmptyTick;
        m_now.alarm = Situation::Alarm::None;
        m_now.hasTicked = m_definition.pacing == Pacing::Stepped;
        m_now.phase = m_now.hasTicked ? Situation::Phase::InWait : Situation::Phase::InCall;
        m_leaf.rises |= tickMeasure;
        return call([](Scheduler& scheduler) { scheduler.advanceOnSharedClock(0, 1); });
    case Kind::End:
        m_now.phase = Situation::Phase::AtRest;
        return;
    default:
        return;
    }
}

void AbstractMachine::deliver(Event event, const Value& sender, std::span<const Value> params) {
    const StepContext context(*m_skeleton.program, m_now.control, this, this);
    Scheduler scheduler(context);
    scheduler.deliver(event, sender, params);
    scheduler.run();
    // The state whose `elapsed` called for the alarm may be gone.
    if (m_now.alarm == Situation::Alarm::Due && !m_taken.empty()) {
        m_now.alarm = Situation::Alarm::Perhaps;
    }
}

void AbstractMachine::deliver(const SentEvent& sent) {
    const Value params = m_code.paramsFor(sent);
    m_ifRefused.push_back({Deed::Kind::Dropped, sent.event});
    deliver({Event::Kind::Declared, sent.event}, m_skeleton.original->defaultSelf(), {&params, 1});
}

void AbstractMachine::fireTimer(int transition) {
    EventList& timers = m_now.control.pending.edit().timers;
    timers.eraseIf([transition](const Envelope& timer) { return timer.event.index == transition; });
    m_now.changeDues([&](int other, Due due) {
        const bool isLater = other >= 0 && m_skeleton.comesBefore(transition, other) &&
                             m_skeleton.fixedDelays[transition] != m_skeleton.fixedDelays[other];
        return isLater && m_definition.pacing == Pacing::Immediate ? Due::Later : due;
    });
    const Event event{Event::Kind::Timer, transition};
    if (m_definition.transitions[transition].repeats) {
        m_now.control.event = event;
        if (const int due = delayOf(transition); due > 0) {
            timers.insertByDue({.event = event, .sender = m_skeleton.original->defaultSelf(), .due = due});
        }
    }
    deliver(event, m_skeleton.original->defaultSelf());
}

void AbstractMachine::endCountdown(int position) {
    Countdown& countdown = m_now.countdowns[position];
    const auto raiseAlarm = [this] {
        m_now.alarm = m_skeleton.program->features().eventless ? Situation::Alarm::Due : m_now.alarm;
    };
    if (countdown.kind == Countdown::Kind::Clock) {
        const std::vector<Interval>& cells = m_precision.clocks().at(countdown.subject).cells;
        const double reached = cells[++countdown.count].low;
        countdown.due = countdown.count + 1 == std::ssize(cells) ? Due::Never : Due::Later;
        for (const Definition::Alarm& alarm : m_skeleton.original->alarmsOf(countdown.subject)) {
            if (alarm.at == reached && m_now.control.bits.test(alarm.source)) {
                raiseAlarm();
            }
        }
        return;
    }
    const Countdown ended = countdown;
    if (countdown.count == 0) {
        m_now.countdowns.erase(m_now.countdowns.begin() + position);
    } else {
        // Nobody knows how many are left, but each that comes is one fewer.
        countdown.count = static_cast<int>(m_choices.choose(Decider::Unknown, 2));
        m_leaf.falls |= measureOfCountdown(ended.kind, ended.sent.event);
    }
    return ended.kind == Countdown::Kind::Cooldown ? raiseAlarm() : deliver(ended.sent);
}

void AbstractMachine::settle() {
    using Phase = Situation::Phase;
    constexpr std::size_t longestQueue = 5;
    constexpr int deepestStack = 3;
    const MachineState& control = m_now.control;
    std::erase_if(m_now.countdowns, [&](const Countdown& each) {
        return (each.kind == Countdown::Kind::Clock && !control.bits.test(each.subject)) ||
               (control.status != Status::Running &&
                (each.kind != Countdown::Kind::Cooldown || each.due != Due::Never));
    });
    if (control.status != Status::Running) {
        note(Deed::Kind::Finished);
        m_now.queue.clear();
        m_now.phase = Phase::AtRest;
    }
    const bool awaitsTick = m_skeleton.ticking != search::Ticking::Unnoticed && !m_now.hasTicked;
    const bool mayWaitOn =
        m_now.phase == Phase::InWait &&
        (awaitsTick || m_now.alarm != Situation::Alarm::None || m_now.hasTimer(Due::Sometime));
    const bool mayCallOn = !m_now.queue.empty() || m_now.hasTimer(Due::PerhapsNow);
    m_now.phase = mayWaitOn || mayCallOn ? m_now.phase : Phase::AtRest;
    if (m_now.phase == Phase::AtRest || m_definition.pacing == Pacing::Stepped) {
        judgeRules(false);
    }
    m_code.endRun(m_leaf);
    for (const int event : m_code.delayedEvents) {
        m_leaf.rises |= measureOfCountdown(Countdown::Kind::Send, event);
    }
    if (m_code.mayHaveChangedVariable) {
        note(Deed::Kind::MayHaveChanged);
    }
    // Where the call may end here, the game can as well act afterwards.
    const bool mayEnd = m_now.queue.empty() && m_now.alarm != Situation::Alarm::Due &&
                        !(mayWaitOn && awaitsTick && m_skeleton.ticking == search::Ticking::AfterEachWait);
    m_now.wasGameCalled = m_now.wasGameCalled && (!mayEnd || m_now.hasTimer(Due::PerhapsNow));
    if (m_now.phase == Phase::AtRest || m_definition.pacing == Pacing::Stepped) {
        m_now.answers.clear();
        for (std::size_t index = 0; index < m_now.cells.size(); ++index) {
            m_now.cells[index] = m_definition.variables[index].input == InputKind::Always
                                     ? Situation::unread
                                     : m_now.cells[index];
        }
    }
    if (m_now.phase == Phase::AtRest) {
        m_now.changeDues([](int, Due) { return Due::Sometime; });
        m_now.alarm = Situation::Alarm::None;
        m_now.wasGameCalled = m_now.hasTicked = false;
    }
    m_hasTarget = m_now.queue.size() <= longestQueue;
    const StateStacks& stacks = control.pending.read().stacks;
    stacks.forEach([&](const StateStacks::Record& record) {
        m_hasTarget = m_hasTarget && stacks.depth(record.owner) <= deepestStack;
    });
    hasOverflowed = hasOverflowed || !m_hasTarget;
}

void AbstractMachine::judgeRules(bool looksOnly) {
    m_now.control.event = {};
    m_code.isFromGame = false;
    m_code.forgetAnswers();
    for (int index = 0; std::cmp_less(index, m_definition.rules.size()); ++index) {
        const Definition::Rule& rule = m_definition.rules[index];
        if (rule.kind == RuleKind::Handled || (looksOnly && rule.kind != RuleKind::AlwaysPossible)) {
            continue;
        }
        const std::optional<bool> holds = m_code.judge(rule.condition->tree);
        if (rule.kind == RuleKind::Always || rule.kind == RuleKind::Never) {
            if (holds != (rule.kind == RuleKind::Always)) {
                note(Deed::Kind::BrokeRule, index);
            }
        } else if (holds == true) {
            note(Deed::Kind::MetRule, index);
        }
    }
}

void AbstractMachine::closeEvent() {
    for (const Deed& deed : m_ifRefused) {
        note(deed.kind, deed.subject);
    }
    m_ifRefused.clear();
}

int AbstractMachine::delayOf(int transition) {
    const Definition::Transition& timed = m_definition.transitions[transition];
    m_leaf.rises |= measureOfTimer(transition);
    const std::optional<Quantity> delay = m_code.amount(timed.after->tree);
    if (delay && timed.repeats && !m_code.isAtLeast(*delay, 1)) {
        m_code.reportFault(timed.after->tree);
        return 0;
    }
    return static_cast<int>(!delay                                   ? Due::Never
                            : timed.repeats || delay->range.low >= 1 ? Due::Later
                                                                     : Due::PerhapsNow);
}

std::optional<Value> AbstractMachine::query(int function, std::span<const Value> /*arguments*/) {
    const Skeleton::Piece& piece = m_skeleton.pieces[function];
    switch (piece.kind) {
    case Skeleton::Piece::Kind::Delay: {
        // An answer of the wrong type is a fault to the skeleton too, which then starts no timer.
        const int due = delayOf(piece.transition);
        return due > 0 ? Value(due) : Value(false);
    }
    case Skeleton::Piece::Kind::Weight: {
        const std::optional<Quantity> weight = m_code.amount(*piece.code);
        return weight && m_code.isAtLeast(*weight, 1) ? 1 : 0;
    }
    default:
        const bool isOff =
            piece.transition >= 0 && m_definition.transitions[piece.transition].isRationed() &&
            m_now.find(Countdown::Kind::Cooldown, m_skeleton.original->rationOf(piece.transition));
        return !isOff && (!piece.code || m_code.holds(*piece.code));
    }
}

void AbstractMachine::command(int function, std::span<const Value> /*arguments*/) {
    m_code.run(*m_skeleton.pieces[function].code);
    m_code.isResuming = false;
}

void AbstractMachine::startTask(TaskId /*task*/, int function, std::span<const Value> /*arguments*/) {
    std::vector<Ongoing::Task>& tasks = m_now.control.editOngoing().tasks;
    m_leaf.rises |= measureOfTask(tasks.back().state);
    if (!m_code.run(*m_skeleton.pieces[function].code)) {
        tasks.pop_back();
    }
}

std::optional<std::int32_t> AbstractMachine::random(std::int32_t /*low*/, std::int32_t high) {
    m_code.chancesToEnd += high > 1 ? 1 : 0;
    return 1 + static_cast<std::int32_t>(m_choices.choose(Decider::Dice, high));
}

void AbstractMachine::eventTaken(Event event, std::span<const Value> /*params*/, bool wasRaised) {
    if (wasRaised) {
        closeEvent();
        m_code.isFromGame = false;
    }
    for (int index = 0;
         event.kind == Event::Kind::Declared && std::cmp_less(index, m_definition.rules.size()); ++index) {
        const Definition::Rule& rule = m_definition.rules[index];
        if (rule.kind == RuleKind::Handled && rule.event == m_definition.events[event.index].name &&
            (!rule.condition || m_code.judge(rule.condition->tree) != false)) {
            m_ifRefused.push_back({Deed::Kind::BrokeRule, index});
        }
    }
}

void AbstractMachine::transitionTaken(int transition) {
    const Definition::Transition& taken = m_definition.transitions[transition];
    note(Deed::Kind::Took, transition);
    if (!taken.isEventless()) {
        m_ifRefused.clear();
    }
    m_hasRepeated = m_hasRepeated || std::ranges::count(m_taken, transition) > 0;
    m_taken.push_back(transition);
    const std::optional<Quantity> cooldown =
        taken.cooldown ? m_code.amount(taken.cooldown->tree) : std::nullopt;
    const int ration = taken.isRationed() ? m_skeleton.original->rationOf(transition) : -1;
    if ((taken.once || (cooldown && m_code.isAtLeast(*cooldown, 1))) &&
        !m_now.find(Countdown::Kind::Cooldown, ration)) {
        m_now.countdowns.push_back({.kind = Countdown::Kind::Cooldown,
                                    .subject = ration,
                                    .due = taken.once ? Due::Never : Due::Later});
        m_leaf.rises |= measureOfCountdown(Countdown::Kind::Cooldown, ration);
    }
}

void AbstractMachine::stateResumed(std::span<const PausedTime> paused) {
    m_resumed = paused.front().state;
    for (const PausedTime& entry : paused.subspan(1)) {
        m_leaf.rises |= measureOfTimer(entry.transition);
    }
}

void AbstractMachine::stateEntered(StateIndex state) {
    wasEntered[state] = true;
    const bool isResumed = std::exchange(m_resumed, noState) == state;
    m_code.isResuming = isResumed && m_definition.states[state].entry;
    if (const auto clock = m_precision.clocks().find(state); clock != m_precision.clocks().end()) {
        std::erase_if(m_now.countdowns, [state](const Countdown& each) {
            return each.kind == Countdown::Kind::Clock && each.subject == state;
        });
        const std::size_t cells = clock->second.cells.size();
        const std::size_t cell = isResumed ? m_choices.choose(Decider::Unknown, cells) : 0;
        m_now.countdowns.push_back({Countdown::Kind::Clock,
                                    state,
                                    {},
                                    static_cast<int>(cell),
                                    cell + 1 == cells ? Due::Never
                                    : isResumed       ? Due::Sometime
                                                      : Due::Later});
        m_leaf.rises |= measureOfCountdown(Countdown::Kind::Clock, state);
    }
}

bool AbstractMachine::wantsPause() {
    constexpr std::size_t longestRun = 300;
    if (!m_hasRepeated) {
        return false;
    }
    std::vector<std::uint32_t> key;
    m_now.writeKey(m_skeleton, key);
    const Milestone here{mixNames(search::WordTable::hashOf(key), m_code.summarise()), m_code.changedAnswers,
                         m_code.chancesToEnd};
    const auto earlier = std::ranges::find(m_milestones, here.summary, &Milestone::summary);
    if (earlier == m_milestones.end() && m_taken.size() < longestRun) {
        m_milestones.push_back(here);
        return false;
    }
    // All that can follow is explored from the earlier visit. The loop is no runaway if it needs answers that
    // keep changing.
    if (earlier != m_milestones.end() && earlier->chancesToEnd != here.chancesToEnd) {
        m_hopefulLoops[here.summary] = m_taken;
    } else if (earlier == m_milestones.end() || earlier->changedAnswers == here.changedAnswers) {
        looping.insert(m_taken.begin(), m_taken.end());
    }
    m_hasTarget = false;
    return true;
}

} // namespace statewick::abstraction
