#include "core/search/successor_generator.h"

#include "core/base/phrase.h"
#include "core/runtime/machine/evaluator.h"
#include "core/runtime/machine/hot_path.h"
#include "core/runtime/machine/scheduler.h"

#include <algorithm>

namespace statewick::search {
namespace {

using Delay = MoveTiming::Delay;
using MoveKind = PlayStep::Kind;

constexpr std::size_t mostWaitingFromTheGame = 2;
constexpr std::uint64_t tickClockBit = 2;

Ticking tickingOf(const Machine& origin, const ConeOfInfluence& cone) {
    // A variable that the game has set may have enabled an eventless transition.
    const bool mayBeUnsettled = origin.status() == Status::Running && origin.program().features().eventless;
    if (!cone.noticesTicks && !mayBeUnsettled) {
        return Ticking::Unnoticed;
    }
    return origin.program().definition().tickEvery > 0 ? Ticking::Periodic : Ticking::AfterEachWait;
}

/// Counts the `after` transitions, tasks and `send` statements, or with `onlyDelayed` those that start a
/// timer.
std::size_t countSenders(const Definition& definition, bool onlyDelayed) {
    std::size_t count = 0;
    const auto countIn = [&](const SharedCode& block) {
        const auto countPart = [&](const Node& part) {
            count += part.op == Op::Send && (!onlyDelayed || part.args.end()[-2].op != Op::Absent) ? 1 : 0;
            return false;
        };
        return block && anyNode(definition, block->tree, countPart);
    };
    for (const Definition::State& state : definition.states) {
        std::ranges::for_each(std::array{state.entry, state.exit, state.tick}, countIn);
        count += state.task && !onlyDelayed ? 1 : 0;
    }
    for (const Definition::Transition& transition : definition.transitions) {
        count += transition.after ? 1 : 0;
        countIn(transition.action);
    }
    return count;
}

bool hasTimers(const Machine& origin) {
    return !origin.timers().empty() || countSenders(origin.program().definition(), true) > 0;
}

} // namespace

SuccessorGenerator::SuccessorGenerator(const Machine& origin, const Options& options, Budget& budget)
    : m_origin(origin), m_program(m_origin.program()), m_budget(budget),
      m_cone(findConeOfInfluence(m_program, options.conditions)),
      m_self(*origin.evaluate({Op::Self, Type::Agent}, origin.host())), m_alphabet(m_program, m_cone, m_self),
      m_ticking(tickingOf(origin, m_cone)),
      m_ignoresUnheardEvents(m_program.definition().pacing == Pacing::Immediate &&
                             (!m_program.features().eventless || m_ticking == Ticking::Unnoticed)),
      m_senders(countSenders(m_program.definition(), false) + origin.queue().size() + origin.timers().size()),
      m_codec(m_program, m_cone, hasTimers(origin), m_ticking == Ticking::Periodic),
      m_firstInputGroup(1 + m_alphabet.events().size() + (m_codec.ongoing().isNeeded() ? 1 : 0)),
      m_groupCount(m_firstInputGroup + (options.setsInputs ? inputs().size() : 0) + 1),
      m_originKey(m_codec.width()), m_key(m_codec.width(), noEntry), m_from(m_program), m_state(m_program),
      m_choices(m_program.definition(), m_alphabet, m_from, m_self),
      m_observer(m_program, m_state, m_choices, budget, options.judgesRules), m_target(m_codec.width()) {
    m_choices.gameCalled = [this](int function) { noteGameCalled(function); };
    m_observer.beforeOutcome = [this] { noteOutcomeTaken(); };
    m_observer.timesEveryState = m_codec.ongoing().timesOtherStates();
    const std::int32_t period = m_program.definition().tickEvery;
    if (m_ticking == Ticking::Periodic && origin.status() == Status::Running) {
        m_originClocks.push_back({0, period - origin.now() % period});
    }
    const bool isTimeZero = m_ticking == Ticking::AfterEachWait && m_codec.hasZones() && origin.now() == 0;
    m_move.timing.clocks = m_originClocks;
    writeKey(origin.state(), {isTimeZero ? Phase::TimeZero : Phase::AtRest}, m_originKey);
    m_originClocks = m_move.timing.clocks;
}

/// The zone is what the current move leaves of the loaded one. This adds the timers' clocks to its timing.
void SuccessorGenerator::writeKey(const MachineState& state, Moment moment, Key& key) {
    m_codec.writeControl(state, moment, m_move.timing.clocks, key);
    if (m_codec.hasZones()) {
        Zone zone = m_zone.after(m_move.timing);
        if (m_ticking != Ticking::AfterEachWait) {
            zone.letTimePass();
        }
        m_codec.writeZone(zone, key);
    }
    m_codec.writeVariables(state, key);
}

bool SuccessorGenerator::matches(const Machine& machine, Words key) {
    const auto withoutClocks = [this](MachineState state) {
        // A machine lists its timers by when they are due, and a key by when they were started.
        std::vector<std::pair<int, int>> timers;
        for (EventList& list = state.pending.edit().timers; !list.empty(); list.erase(0)) {
            if (!list[0].isForAnother()) {
                timers.emplace_back(static_cast<int>(list[0].event.kind), list[0].event.index);
            }
        }
        std::ranges::sort(timers);
        if (Ongoing* ongoing = state.pending.edit().ongoing.get()) {
            ongoing->paused.clear();
        }
        Key rest(m_codec.width());
        std::vector<MoveTiming::Source> none;
        m_codec.writeControl(state, {}, none, rest);
        m_codec.writeVariables(state, rest);
        return std::pair(rest, timers);
    };
    load(key);
    return withoutClocks(machine.state()) == withoutClocks(m_from);
}

void SuccessorGenerator::load(Words key) {
    if (key[StateCodec::controlWord] != m_key[StateCodec::controlWord]) {
        m_moment = m_codec.readControl(key, m_from);
    }
    if (m_codec.hasZones() && key[StateCodec::zoneWord] != m_key[StateCodec::zoneWord]) {
        m_zone = Zone(m_codec.zoneOf(key));
    }
    m_codec.readVariables(key, m_from);
    for (std::size_t word = 0; word < key.size(); ++word) {
        m_key[word] = key[word];
    }
    m_isIncomplete = false;
    m_isChanged = true;
    m_mayReact = false;
    const StateIndex timed = m_codec.ongoing().isNeeded() ? m_codec.ongoing().findInexact(m_from) : noState;
    m_isLoadedInexact = timed != noState;
    if (m_isLoadedInexact) {
        markGuess(phrase("only some values of 'elapsed' were tried for {}; compare it with constants alone, "
                         "while the machine runs",
                         m_program.definition().tree.path(timed)));
    }
}

void SuccessorGenerator::markIncomplete(const std::string& reason) {
    m_isIncomplete = true;
    m_incompleteBecause.insert(reason);
}

void SuccessorGenerator::markGuess(const std::string& reason) {
    m_isGuess = true;
    m_hasEverGuessed = true;
    markIncomplete(reason);
}

bool SuccessorGenerator::mayRunAgain(std::uint32_t runs) {
    constexpr std::uint32_t runsOnceUnprovable = 1U << 14;
    if (runs >= m_mostRuns) {
        m_mostRuns = runsOnceUnprovable;
        markIncomplete(
            phrase("one event has millions of combinations of params, answers and draws, and only some "
                   "were tried; bound their ranges more tightly"));
        return false;
    }
    m_isIncomplete |= !m_budget.spend();
    return m_budget.stopped() == Budget::Stop::None;
}

bool SuccessorGenerator::canBe(const Node& condition, bool wanted, bool countsFaults) {
    const StepContext context(m_program, m_from, &m_choices, nullptr);
    m_choices.beginMove();
    std::uint32_t runs = 0;
    do {
        m_choices.beginRun();
        Evaluator evaluator(context);
        const bool value = evaluator.truth(condition);
        if (evaluator.failed() ? countsFaults : value == wanted) {
            if (evaluator.failed()) {
                m_choices.fault({Fault::Kind::Code, evaluator.takeFailure()});
            }
            return true;
        }
        for (const std::string& reason : m_choices.incompleteBecause) {
            markIncomplete(reason);
        }
    } while (m_choices.advance() && mayRunAgain(++runs));
    return false;
}

void SuccessorGenerator::expand(const Visitor& visit) {
    for (std::size_t group = 0; group < groupCount(); ++group) {
        if (!expand(group, visit)) {
            return;
        }
    }
}

bool SuccessorGenerator::expand(std::size_t group, const Visitor& visit) {
    m_move.timing.due = 0;
    m_move.timing.delay = m_ticking == Ticking::AfterEachWait ? Delay::None : Delay::Any;
    m_move.isAlwaysEnabled = true;
    m_move.hasTick = false;
    m_move.tickLength.reset();
    m_observer.beginGroup();
    if (m_from.status == Status::NotStarted && group == 0) {
        m_move.kind = MoveKind::Start;
        m_move.timing.delay = Delay::None;
        return tryMove(visit);
    }
    if (group + 1 == groupCount()) {
        return m_from.status != Status::Running || tryWaits(visit);
    }
    if (m_moment.phase == Phase::MidWait) {
        return true;
    }
    if (group >= m_firstInputGroup) {
        return trySetting(inputs()[group - m_firstInputGroup], visit);
    }
    if (m_from.status != Status::Running) {
        return true;
    }
    if (group > m_alphabet.events().size()) {
        return tryEndingTasks(visit);
    }
    return group == 0 ? tryStep(visit) : trySending(m_alphabet.events()[group - 1], visit);
}

bool SuccessorGenerator::tryStep(const Visitor& visit) {
    m_move.kind = MoveKind::Step;
    const bool hasStep =
        m_program.definition().pacing == Pacing::Stepped && !m_from.pending.read().queue.empty();
    return !hasStep || tryMove(visit);
}

bool SuccessorGenerator::trySending(const InputEvent& input, const Visitor& visit) {
    m_move.kind = MoveKind::Send;
    m_move.input = &input;
    return !mayQueueAnother() || isSureToBeIgnored(input) || tryMove(visit);
}

bool SuccessorGenerator::trySetting(const InputVariable& input, const Visitor& visit) {
    m_move.kind = MoveKind::Set;
    m_move.variable = &input;
    m_observer.touched |= setOfVariable(input.variable);
    if (m_from.status == Status::NotStarted) {
        m_move.timing.delay = Delay::None;
        return tryMove(visit);
    }
    const bool maySet = m_from.status == Status::Running &&
                        m_program.definition().variables[input.variable].input == InputKind::Always;
    return !maySet || tryMove(visit);
}

bool SuccessorGenerator::mayQueueAnother() const {
    if (m_program.definition().pacing != Pacing::Stepped) {
        return true;
    }
    const EventList& queue = m_from.pending.read().queue;
    std::size_t waiting = 0;
    for (std::size_t position = 0; position < queue.size(); ++position) {
        waiting += queue[position].sender != m_self ? 1 : 0;
    }
    return waiting < mostWaitingFromTheGame;
}

/// Most events mean nothing in most states, and need no run to tell so.
bool SuccessorGenerator::isSureToBeIgnored(const InputEvent& input) const {
    if (!m_ignoresUnheardEvents || m_moment.followsSet || input.event < 0 ||
        m_observer.hasRuleAbout(input.event)) {
        return false;
    }
    const Program::Column* column = m_program.column({Event::Kind::Declared, input.event});
    const int end = m_program.definition().tree.size();
    return column && m_from.bits.next(rootState, end, &column->listeners) >= end;
}

bool SuccessorGenerator::tryWaits(const Visitor& visit) {
    const bool endsInTick = m_ticking == Ticking::AfterEachWait;
    if (endsInTick) {
        // A chart with no clock running has nothing that one more millisecond could change.
        m_move.isAlwaysEnabled = m_moment.phase != Phase::TimeZero || m_zone.size() == 1;
        if (!tryWait(m_moment.phase == Phase::TimeZero ? Delay::Some : Delay::Any, 0, true, visit)) {
            return false;
        }
    }
    if (m_zone.size() == 1) {
        return true;
    }
    constexpr std::size_t mostInstants = 4096;
    const std::vector<std::uint64_t> instants = m_zone.nextDue(mostInstants);
    if (instants.size() == mostInstants) {
        markIncomplete(
            phrase("too many timers can be due together, and not every order was tried; bound how many run "
                   "at once"));
    }
    m_move.isAlwaysEnabled = instants.size() == 1;
    return std::ranges::all_of(instants, [&](std::uint64_t due) {
        const bool hasTick = m_ticking == Ticking::Periodic && (due & tickClockBit) != 0;
        return (!endsInTick || tryWait(Delay::Any, due, true, visit)) &&
               tryWait(Delay::Any, due, hasTick, visit);
    });
}

bool SuccessorGenerator::tryWait(Delay delay, std::uint64_t due, bool hasTick, const Visitor& visit) {
    m_move.kind = MoveKind::Wait;
    m_move.timing.delay = delay;
    m_move.timing.due = due;
    m_move.hasTick = hasTick;
    const bool isPossible = delay != Delay::Some || !m_zone.before(m_move.timing, nullptr).isEmpty();
    return !isPossible || tryMove(visit);
}

void SuccessorGenerator::chooseParams(const InputEvent& input, std::vector<Value>& params) {
    if (input.event < 0) {
        params.emplace_back(input.name);
        m_choices.pick({{Value()}, false, input.incompleteBecause});
    }
    for (const Sample& param : input.params) {
        params.push_back(m_choices.pick(param));
    }
}

void SuccessorGenerator::chooseInputs() {
    m_move.params.clear();
    if (m_move.kind == MoveKind::Send) {
        chooseParams(*m_move.input, m_move.params);
        if (m_cone.readsSender) [[unlikely]] {
            m_move.sender = m_choices.pickSender();
        }
    } else if (m_move.kind == MoveKind::Set) {
        m_move.params.push_back(m_choices.pick(m_move.variable->values));
    } else {
        const Sample& lengths = m_alphabet.tickLengths();
        const bool isChosen = m_move.hasTick && !lengths.values.empty();
        m_move.tickLength = isChosen ? std::optional(m_choices.pick(lengths).asInt()) : std::nullopt;
    }
}

bool SuccessorGenerator::tryMove(const Visitor& visit) {
    m_isWorthReacting = false;
    bool goesOn = tryChoices(visit);
    if (goesOn && m_isWorthReacting && m_triesReactions) {
        m_isReacting = true;
        goesOn = tryChoices(visit);
        m_isReacting = false;
    }
    return goesOn;
}

bool SuccessorGenerator::tryChoices(const Visitor& visit) {
    // While no code has looked at an event's params, other values could change nothing.
    bool doInputsMatter = m_cone.eventlessReadsEvent || m_program.definition().pacing == Pacing::Stepped ||
                          m_move.timing.due != 0 || m_move.kind == MoveKind::Set;
    if (m_move.hasTick) {
        const int end = m_program.definition().tree.size();
        doInputsMatter |= m_from.bits.next(rootState, end, &m_program.tickingStates()) < end;
    }
    m_choices.beginMove();
    for (std::uint32_t runs = 1;; ++runs) {
        m_choices.beginRun();
        m_observer.beginRun();
        chooseInputs();
        const std::size_t inputChoices = m_choices.choicesMade();
        const std::size_t inputReasons = m_choices.incompleteBecause.size();
        perform();
        if (m_state.progress.isPaused) {
            m_isIncomplete = true;
            return false;
        }
        m_observer.endRun();
        doInputsMatter |= m_observer.mayHaveReadEvent;
        for (std::size_t index = doInputsMatter ? 0 : inputReasons;
             index < m_choices.incompleteBecause.size(); ++index) {
            markIncomplete(m_choices.incompleteBecause[index]);
        }
        findTarget();
        if (!visit()) {
            return false;
        }
        if (!m_choices.advance() || (!doInputsMatter && m_choices.choicesKept() <= inputChoices)) {
            return true;
        }
        if (!mayRunAgain(runs)) {
            return m_budget.stopped() == Budget::Stop::None;
        }
    }
}

void SuccessorGenerator::restore() {
    m_state.bits = m_from.bits;
    std::ranges::copy(m_from.values, m_state.values.begin());
    m_state.status = m_from.status;
    m_state.now = 0;
    m_state.progress = {};
    m_state.pending = m_from.pending;
}

/// Brings the clocks that the move names forward to the next millisecond.
void SuccessorGenerator::makeDue() {
    const EventList& timers = m_from.pending.read().timers;
    EventList& reordered = m_state.pending.edit().timers;
    reordered.clear();
    for (std::size_t position = 0; position < timers.size(); ++position) {
        Envelope timer = timers[position];
        if (m_move.timing.isDue(static_cast<int>(timer.due - farAway))) {
            timer.due = 1;
        }
        reordered.insertByDue(std::move(timer), timers.params(position));
    }
    if (m_codec.ongoing().hasClocks()) {
        m_codec.ongoing().makeDue(m_state, m_move.timing);
    }
}

STATEWICK_HOT_PATH void SuccessorGenerator::perform() {
    if (std::exchange(m_isChanged, true)) {
        restore();
    }
    const StepContext context(m_program, m_state, &m_choices, &m_observer);
    Scheduler scheduler(context);
    if (m_move.kind == MoveKind::Send) {
        const int index = m_move.input->event;
        const Event event = index < 0 ? Event{Event::Kind::Undeclared} : Event{Event::Kind::Declared, index};
        if (m_program.definition().pacing == Pacing::Stepped) {
            m_state.pending.edit().queue.append({event, m_move.sender}, m_move.params);
        } else {
            scheduler.deliver(event, m_move.sender, m_move.params);
        }
    } else if (m_move.kind == MoveKind::Step) {
        scheduler.step();
    } else if (m_move.kind == MoveKind::Wait) {
        makeDue();
        scheduler.advanceOnSharedClock(m_move.timing.due == 0 ? 0 : 1,
                                       m_move.hasTick ? std::optional(m_move.tickLength.value_or(1))
                                                      : std::nullopt);
    } else if (m_move.kind == MoveKind::Set) {
        context.write(m_move.variable->variable, m_move.params.front());
        return;
    } else if (m_move.kind != MoveKind::Start) {
        endTask(m_move.task, m_move.kind == MoveKind::Finish);
        if (m_program.definition().pacing == Pacing::Immediate) {
            scheduler.step();
        }
    } else {
        // Every other call brings its own event. The start would read that of the run before.
        m_state.event = {};
        m_state.sender = Value::nobody();
        scheduler.start();
    }
    scheduler.run();
}

/// Events that pile up for ever would make each state larger than the last.
bool SuccessorGenerator::isOverloaded() {
    constexpr std::size_t spareTimers = 6;
    constexpr std::size_t spareEvents = 16;
    const Pending& pending = m_state.pending.read();
    std::size_t timers = 0;
    for (std::size_t position = 0; position < pending.timers.size(); ++position) {
        timers += pending.timers[position].isForAnother() ? 0 : 1;
    }
    if (timers > std::min<std::size_t>(m_senders + spareTimers, MoveTiming::mostClocks - 1)) {
        markIncomplete(
            phrase("timers and delayed sends pile up; bound them by giving each send a label with 'as'"));
        return true;
    }
    if (m_codec.ongoing().hasClocks() &&
        timers + m_codec.ongoing().countClocks(m_state) >= MoveTiming::mostClocks) {
        markIncomplete(phrase("too many timers, cooldowns and uses of 'elapsed' run at once; use fewer"));
        return true;
    }
    if (pending.queue.size() > m_senders + spareEvents) {
        const Event last = pending.queue[pending.queue.size() - 1].event;
        markIncomplete(last.kind == Event::Kind::Timer &&
                               m_program.definition().transitions[last.index].repeats
                           ? phrase("under stepped pacing, 'every' fills the queue for as long as the game "
                                    "takes no step; use an 'after' that enters its state again")
                           : phrase("the chart's own events pile up in the queue; bound them by giving each "
                                    "send a label with 'as'"));
        return true;
    }
    return false;
}

void SuccessorGenerator::findTarget() {
    m_makesProgress = !m_observer.taken.empty();
    m_isGuess = m_isLoadedInexact;
    m_targetMoment = {};
    const bool ranAway = hasRunAway();
    m_hasTarget = !ranAway && !(m_state.pending.get() && isOverloaded());
    if (ranAway) {
        markIncomplete(phrase("what follows a runaway was not searched; mend the loop"));
    }
    const bool isRunning = m_state.status == Status::Running;
    if (m_state.status <= Status::Running) {
        m_targetMoment = m_moment;
        m_targetMoment.followsSet &= m_observer.macrosteps == 0;
    }
    if (m_move.kind == MoveKind::Wait && m_ticking == Ticking::AfterEachWait) {
        m_targetMoment.phase = m_move.hasTick || !isRunning ? Phase::AtRest : Phase::MidWait;
    } else if (m_move.kind == MoveKind::Set && isRunning && m_cone.conditionsReadInput) {
        m_targetMoment.followsSet |= m_move.params.front() != m_from.values[m_move.variable->variable];
    }
    // If the call ends with the macrostep that calls the game, the game can as well act afterwards.
    if (!m_choices.calls.empty() &&
        (m_tasks.started > 1 || m_observer.macrosteps > m_tasks.macrostepOfFirstCall ||
         m_targetMoment.phase == Phase::MidWait || !m_state.pending.read().queue.empty())) {
        m_isWorthReacting = m_mayReact = m_couldEverReact = true;
    }
    if (m_codec.ongoing().isNeeded()) [[unlikely]] {
        noteOngoing();
    }
    if (!m_hasTarget) {
        return;
    }
    std::vector<MoveTiming::Source>& clocks = m_move.timing.clocks;
    clocks.clear();
    if (m_ticking == Ticking::Periodic && isRunning) {
        const bool restarts = m_move.hasTick || m_move.kind == MoveKind::Start;
        clocks.push_back(restarts ? MoveTiming::Source{0, m_program.definition().tickEvery}
                                  : MoveTiming::Source{1});
    }

    const bool hasOnlyVariables = !m_state.pending.get() && !m_codec.hasZones();
    if (hasOnlyVariables && m_move.kind != MoveKind::Start && !m_observer.hasEnteredAny &&
        m_targetMoment == m_moment) {
        m_target[StateCodec::controlWord] = m_key[StateCodec::controlWord];
        m_codec.writeVariables(m_state, m_target);
        // An event that takes no transition runs no block.
        m_isChanged = m_makesProgress || m_move.kind != MoveKind::Send;
    } else {
        writeKey(m_state, m_targetMoment, m_target);
    }
    if (!m_makesProgress && m_move.hasTick) {
        const std::size_t firstVariable = m_codec.hasZones() ? 2 : 1;
        m_makesProgress =
            !WordTable::isSame(Words(m_key).subspan(firstVariable), Words(m_target).subspan(firstVariable));
    }
}

} // namespace statewick::search
