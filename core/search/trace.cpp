#include "core/search/trace.h"

#include <algorithm>
#include <cmath>

namespace statewick::search {
namespace {

/// Finds the earliest instants that keep a list of least distances, by Bellman-Ford. Instant 0 is fixed.
class DifferenceConstraints {
public:
    struct Instant {
        std::size_t index;
        std::int64_t offset = 0;
    };

    void require(Instant later, Instant earlier, std::int64_t least) {
        m_gaps.push_back({later.index, earlier.index, least + earlier.offset - later.offset});
    }
    void requireExactly(Instant first, Instant second, std::int64_t distance) {
        require(first, second, distance);
        require(second, first, -distance);
    }

    std::optional<std::vector<std::int64_t>> solve(std::size_t count) {
        constexpr int mostSweeps = 1000;
        std::vector<std::int64_t> times(count);
        for (int sweep = 0; sweep < mostSweeps && times[0] == 0; ++sweep) {
            bool hasMoved = false;
            for (const Gap& gap : m_gaps) {
                hasMoved |= times[gap.later] < times[gap.earlier] + gap.least;
                times[gap.later] = (std::max)(times[gap.later], times[gap.earlier] + gap.least);
            }
            if (!hasMoved) {
                return times;
            }
            std::ranges::reverse(m_gaps);
        }
        return std::nullopt;
    }

private:
    struct Gap {
        std::size_t later;
        std::size_t earlier;
        std::int64_t least;
    };

    std::vector<Gap> m_gaps;
};

/// A host that gives the answers and rolls of one step of a play.
class ScriptedHost : public Host {
public:
    ScriptedHost(Machine& machine, Value self) : m_machine(machine), m_self(std::move(self)) {}

    void follow(PlayStep& step) {
        m_answers = step.answers;
        m_rolls = step.rolls;
        m_reactions = step.reactions;
        m_calls = 0;
    }
    void command(int /*function*/, std::span<const Value> /*arguments*/) override { react(); }
    void startTask(TaskId /*task*/, int /*function*/, std::span<const Value> /*arguments*/) override {
        react();
    }
    bool hasKeptToIt() const { return m_rolls.empty() && !m_hasStrayed; }

    std::optional<Value> query(int function, std::span<const Value> arguments) override {
        const auto answer = findAnswer(m_answers, function, arguments);
        return answer == m_answers.end() ? std::nullopt : std::optional(answer->value);
    }
    std::optional<std::int32_t> random(std::int32_t /*low*/, std::int32_t /*high*/) override {
        return nextRoll(Type::Int).asInt();
    }
    std::optional<bool> chance(double /*probability*/) override { return nextRoll(Type::Bool).asBool(); }
    std::optional<Value> self() override { return m_self; }
    void fault(const Fault& fault) override {
        hasRunAway |= fault.kind == Fault::Kind::Runaway;
        faults.insert(fault.message);
    }

    bool hasRunAway = false;
    std::set<std::string> faults;

private:
    void react() {
        for (; !m_reactions.empty() && m_reactions.front().call == m_calls;
             m_reactions = m_reactions.subspan(1)) {
            Reaction& reaction = m_reactions.front();
            performReaction(m_machine, reaction);
            if (reaction.kind == Reaction::Kind::Answer) {
                findAnswer(m_answers, reaction.answer.function, reaction.answer.arguments)->value =
                    reaction.answer.value;
            }
        }
        ++m_calls;
    }

    Value nextRoll(Type type) {
        m_hasStrayed |= m_rolls.empty() || m_rolls.front().type() != type;
        if (m_hasStrayed) {
            return Value::zero(type);
        }
        return std::exchange(m_rolls, m_rolls.subspan(1)).front();
    }

    Machine& m_machine;
    Value m_self;
    std::vector<HostAnswer> m_answers;
    std::span<Reaction> m_reactions;
    std::size_t m_calls = 0;
    std::span<const Value> m_rolls;
    bool m_hasStrayed = false;
};

class TransitionLog : public Observer {
public:
    explicit TransitionLog(const Definition& definition) : m_definition(definition) { watchesValues = false; }

    void transitionTaken(int transition) override {
        taken.insert(transition);
        cost += m_definition.transitions[transition].cost;
    }

    std::set<int> taken;
    double cost = 0;

private:
    const Definition& m_definition;
};

/// Makes two waits one, unless they need different answers to one question.
bool joinWaits(PlayStep& first, const PlayStep& second) {
    if (std::ranges::count(first.reactions, Reaction::Kind::Answer, &Reaction::kind) > 0) {
        return false;
    }
    std::vector<HostAnswer> answers = first.answers;
    for (const HostAnswer& answer : second.answers) {
        const auto same = findAnswer(answers, answer.function, answer.arguments);
        if (same == answers.end()) {
            answers.push_back(answer);
        } else if (same->value != answer.value) {
            return false;
        }
    }
    first.answers = std::move(answers);
    first.milliseconds += second.milliseconds;
    for (const Reaction& reaction : second.reactions) {
        first.reactions.emplace_back(reaction).call += first.calls.size();
    }
    first.calls.insert(first.calls.end(), second.calls.begin(), second.calls.end());
    first.rolls.insert(first.rolls.end(), second.rolls.begin(), second.rolls.end());
    first.transitions.insert(first.transitions.end(), second.transitions.begin(), second.transitions.end());
    return true;
}

} // namespace

bool Trace::follow(const StateSpace& space, std::uint32_t state) {
    std::vector<std::uint32_t> path;
    for (; state != 0; state = space.parentOf(state)) {
        path.push_back(state);
    }
    const auto goTo = [&](std::uint32_t next) {
        return addBest([&] { return WordTable::isSame(m_generator->target(), space.keys()[next]); }, true);
    };
    return path.size() + m_edges.size() <= mostRuns && std::all_of(path.rbegin(), path.rend(), goTo);
}

bool Trace::addRun(const RunTest& test) {
    return addBest(test, false) &&
           (m_edges.back().endsAtRest || addBest([this] { return m_generator->move().hasTick; }, false));
}

bool Trace::addBest(const RunTest& test, bool wantsCheapest) {
    SuccessorGenerator& generator = *m_generator;
    std::optional<Edge> best;
    std::vector<Fault> faults;
    std::tuple<std::size_t, bool, double> bestFlaws;
    generator.load(m_end);
    generator.expand([&] {
        const ChoiceEnumerator& choices = generator.choices();
        const double cost = generator.observer().cost;
        const std::tuple flaws(choices.reactions.size(), !choices.faults.empty(), wantsCheapest ? cost : 0);
        if ((!best || flaws < bestFlaws) && test()) {
            const Move& move = generator.move();
            PlayStep step{.kind = move.kind,
                          .answers = choices.answers,
                          .rolls = choices.rolls,
                          .transitions = generator.observer().taken,
                          .calls = choices.calls,
                          .reactions = choices.reactions};
            if (move.kind == PlayStep::Kind::Send) {
                step.event = move.input->name;
                step.sender = move.sender;
                step.params = move.input->event < 0 ? std::vector<Value>() : move.params;
            } else if (move.kind == PlayStep::Kind::Set) {
                step.variable = move.variable->variable;
                step.params = move.params;
            } else if (step.endsTask()) {
                step.state = move.task;
            }
            const Words target = generator.target();
            best = {move,
                    std::move(step),

                    cost,
                    {target.begin(), target.end()},
                    target.empty() || generator.endsAtRest(),
                    generator.isGuess()};
            faults = choices.faults;
            bestFlaws = flaws;
        }
        return !best || bestFlaws != decltype(bestFlaws)();
    });
    if (best) {
        m_end = best->target;
        m_cost += best->cost;
        std::ranges::transform(faults, std::inserter(m_faults, m_faults.end()), &Fault::message);
        m_taken.insert(m_taken.end(), best->step.transitions.begin(), best->step.transitions.end());
        m_edges.push_back(std::move(*best));
    }
    return best.has_value();
}

std::optional<std::vector<std::int64_t>> Trace::findTimes(bool spreadsTicks) const {
    const bool waitsEndInTicks = m_generator->ticking() == Ticking::AfterEachWait;
    DifferenceConstraints constraints;
    std::vector<DifferenceConstraints::Instant> clocks{{0}};
    for (const MoveTiming::Source& clock : m_generator->originClocks()) {
        clocks.push_back({0, clock.delay});
    }
    DifferenceConstraints::Instant waitBegun{0};
    for (const Edge& edge : m_edges) {
        const MoveTiming& timing = edge.move.timing;
        const DifferenceConstraints::Instant now{clocks[0].index + 1};
        constraints.require(now, clocks[0], 0);
        if (timing.delay == MoveTiming::Delay::None) {
            constraints.require(clocks[0], now, 0);
        }
        for (int clock = 1; std::cmp_less(clock, clocks.size()); ++clock) {
            constraints.require(clocks[clock], now, timing.isDue(clock) ? 0 : 1);
            if (timing.isDue(clock)) {
                constraints.require(now, clocks[clock], 0);
            }
        }
        if (edge.move.tickLength) {
            constraints.requireExactly(now, waitBegun, *edge.move.tickLength);
        } else if (waitsEndInTicks && edge.move.hasTick) {
            constraints.require(now, waitBegun, spreadsTicks ? 1 : 0);
            // There is no tick at time 0.
            constraints.require(now, {0, -m_generator->origin().now()}, 1);
        }
        waitBegun = edge.move.kind == PlayStep::Kind::Wait && !edge.move.hasTick ? waitBegun : now;
        std::vector<DifferenceConstraints::Instant> next{now};
        for (const MoveTiming::Source& source :
             edge.target.empty() ? std::span<const MoveTiming::Source>() : timing.clocks) {
            next.push_back(source.clock == 0 ? DifferenceConstraints::Instant{now.index, source.delay}
                                             : clocks[source.clock]);
        }
        clocks = std::move(next);
    }
    const DifferenceConstraints::Instant last = std::exchange(clocks[0], {m_edges.size() + 1});
    constraints.require(clocks[0], last, 0);
    if (waitsEndInTicks) {
        constraints.require(last, clocks[0], 0);
    }
    for (int row = 0; row < m_lastPart.size(); ++row) {
        for (int column = 0; column < m_lastPart.size(); ++column) {
            constraints.require(clocks[column], clocks[row], -m_lastPart.bound(row, column));
        }
    }
    return constraints.solve(m_edges.size() + 2);
}

std::optional<Play> Trace::toPlay() const {
    const bool waitsEndInTicks = m_generator->ticking() == Ticking::AfterEachWait;
    std::optional<std::vector<std::int64_t>> times = findTimes(true);
    times = times ? times : findTimes(false);
    if (!times) {
        return std::nullopt;
    }
    Play play;
    bool isMidWait = false;
    const auto addWait = [&](PlayStep wait) {
        PlayStep* last = play.steps.empty() ? nullptr : &play.steps.back();
        const bool mayJoin = !waitsEndInTicks && last && last->kind == PlayStep::Kind::Wait &&
                             last->transitions.empty() && last->milliseconds + wait.milliseconds <= INT32_MAX;
        if (!(isMidWait || mayJoin) || !joinWaits(*last, wait)) {
            play.steps.push_back(std::move(wait));
        }
    };
    for (std::size_t index = 0; index <= m_edges.size(); ++index) {
        const std::int64_t gap = (*times)[index + 1] - (*times)[index];
        const Edge* edge = index < m_edges.size() ? &m_edges[index] : nullptr;
        const bool isWait = edge && edge->step.kind == PlayStep::Kind::Wait;
        if (isWait || gap > 0) {
            PlayStep wait = isWait ? edge->step : PlayStep{PlayStep::Kind::Wait};
            wait.milliseconds = gap;
            addWait(std::move(wait));
        }
        if (edge && !isWait) {
            play.steps.push_back(edge->step);
        }
        isMidWait = waitsEndInTicks && isWait && !edge->move.hasTick;
    }
    return replays(play) ? std::optional(std::move(play)) : std::nullopt;
}

bool Trace::hasGuess() const {
    return std::ranges::any_of(m_edges, &Edge::isGuess);
}

bool Trace::replays(Play& play) const {
    Machine machine = m_generator->origin();
    ScriptedHost host(machine, m_generator->self());
    machine.setHost(&host);
    TransitionLog log(machine.program().definition());
    log.timesEveryState = m_generator->observer().timesEveryState;
    machine.setObserver(&log);
    bool isAsPredicted = true;
    for (PlayStep& step : play.steps) {
        host.follow(step);
        step.olderTasks = step.endsTask() ? countOlderTasks(machine, step.state) : 0;
        performStep(machine, step);
        if (!host.hasKeptToIt() && !host.hasRunAway) {
            return false;
        }
        isAsPredicted &=
            std::exchange(log.taken, {}) == std::set(step.transitions.begin(), step.transitions.end());
    }
    // After a wrong guess, another way may have led to the same end.
    constexpr double rounding = 1e-9;
    if (hasGuess() &&
        !(isAsPredicted && host.faults == m_faults && std::abs(log.cost - m_cost) <= rounding * m_cost)) {
        return false;
    }
    if (m_condition && m_generator->hasEverGuessed()) {
        PlayStep last{.answers = m_lastAnswers};
        host.follow(last);
        if (const Result<Value> holds = machine.evaluate(*m_condition, &host); !holds || !holds->asBool()) {
            return false;
        }
    }
    return m_end.empty() ? host.hasRunAway : m_generator->matches(machine, m_end);
}

} // namespace statewick::search
