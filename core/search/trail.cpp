#include "core/search/trail.h"

#include <algorithm>

namespace statewick::search {
namespace {

/// Finds the earliest instants that keep a list of least distances. Instant 0 is fixed.
class Timetable {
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

/// A game and dice that do as one step says.
class ScriptedHost : public Host {
public:
    explicit ScriptedHost(Value self) : m_self(std::move(self)) {}

    void follow(const PlayStep& step) {
        m_answers = step.answers;
        m_rolls = step.rolls;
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
    void fault(const Fault& fault) override { hasRunAway |= fault.kind == Fault::Kind::Runaway; }

    bool hasRunAway = false;

private:
    Value nextRoll(Type type) {
        m_hasStrayed |= m_rolls.empty() || m_rolls.front().type() != type;
        if (m_hasStrayed) {
            return Value::zero(type);
        }
        return std::exchange(m_rolls, m_rolls.subspan(1)).front();
    }

    Value m_self;
    std::span<const HostAnswer> m_answers;
    std::span<const Value> m_rolls;
    bool m_hasStrayed = false;
};

/// Makes two waits one, unless they need different answers to one question.
bool joinWaits(PlayStep& first, const PlayStep& second) {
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
    first.rolls.insert(first.rolls.end(), second.rolls.begin(), second.rolls.end());
    first.transitions.insert(first.transitions.end(), second.transitions.begin(), second.transitions.end());
    return true;
}

} // namespace

bool Trail::follow(const StateSpace& space, std::uint32_t state) {
    std::vector<std::uint32_t> path;
    for (; state != 0; state = space.parentOf(state)) {
        path.push_back(state);
    }
    const auto goTo = [&](std::uint32_t next) {
        return addBest([&] { return WordTable::isSame(m_explorer->target(), space.keys()[next]); }, true);
    };
    return path.size() + m_legs.size() <= mostRuns && std::all_of(path.rbegin(), path.rend(), goTo);
}

bool Trail::addRun(const RunTest& test) {
    return addBest(test, false) &&
           (m_legs.back().endsAtRest || addBest([this] { return m_explorer->move().hasTick; }, false));
}

bool Trail::addBest(const RunTest& test, bool wantsCheapest) {
    Explorer& explorer = *m_explorer;
    std::optional<Leg> best;
    std::tuple<bool, bool, double> bestFlaws;
    explorer.load(m_end);
    explorer.expand([&] {
        const Chooser& chooser = explorer.chooser();
        const double cost = explorer.watcher().cost;
        const std::tuple flaws(chooser.hasChangedAnswer, !chooser.faults.empty(), wantsCheapest ? cost : 0);
        if ((!best || flaws < bestFlaws) && test()) {
            const Move& move = explorer.move();
            PlayStep step{.kind = move.kind,
                          .answers = chooser.answers,
                          .rolls = chooser.rolls,
                          .transitions = explorer.watcher().taken};
            if (move.kind == PlayStep::Kind::Send) {
                step.event = move.offer->name;
                step.params = move.offer->event < 0 ? std::vector<Value>() : move.params;
            }
            const Words target = explorer.target();
            best = {move,
                    std::move(step),
                    !chooser.hasChangedAnswer,
                    cost,
                    {target.begin(), target.end()},
                    target.empty() || explorer.endsAtRest()};
            bestFlaws = flaws;
        }
        return !best || bestFlaws != std::tuple(false, false, 0.0);
    });
    if (best) {
        m_end = best->target;
        m_cost += best->cost;
        m_taken.insert(m_taken.end(), best->step.transitions.begin(), best->step.transitions.end());
        m_legs.push_back(std::move(*best));
    }
    return best.has_value();
}

std::optional<std::vector<std::int64_t>> Trail::findTimes(bool spreadsTicks) const {
    const bool waitsEndInTicks = m_explorer->ticking() == Ticking::AfterEachWait;
    Timetable table;
    std::vector<Timetable::Instant> clocks{{0}};
    for (const Passage::Source& clock : m_explorer->originClocks()) {
        clocks.push_back({0, clock.delay});
    }
    Timetable::Instant waitBegun{0};
    for (const Leg& leg : m_legs) {
        const Passage& passage = leg.move.passage;
        const Timetable::Instant now{clocks[0].index + 1};
        table.require(now, clocks[0], 0);
        if (passage.delay == Passage::Delay::None) {
            table.require(clocks[0], now, 0);
        }
        for (int clock = 1; std::cmp_less(clock, clocks.size()); ++clock) {
            table.require(clocks[clock], now, passage.isDue(clock) ? 0 : 1);
            if (passage.isDue(clock)) {
                table.require(now, clocks[clock], 0);
            }
        }
        if (leg.move.tickLength) {
            table.requireExactly(now, waitBegun, *leg.move.tickLength);
        } else if (waitsEndInTicks && leg.move.hasTick) {
            table.require(now, waitBegun, spreadsTicks ? 1 : 0);
            // There is no tick at time 0.
            table.require(now, {0, -m_explorer->origin().now()}, 1);
        }
        waitBegun = leg.move.kind == PlayStep::Kind::Wait && !leg.move.hasTick ? waitBegun : now;
        std::vector<Timetable::Instant> next{now};
        for (const Passage::Source& source :
             leg.target.empty() ? std::span<const Passage::Source>() : passage.clocks) {
            next.push_back(source.clock == 0 ? Timetable::Instant{now.index, source.delay}
                                             : clocks[source.clock]);
        }
        clocks = std::move(next);
    }
    const Timetable::Instant last = std::exchange(clocks[0], {m_legs.size() + 1});
    table.require(clocks[0], last, 0);
    if (waitsEndInTicks) {
        table.require(last, clocks[0], 0);
    }
    for (int row = 0; m_lastPart && row < m_lastPart->size(); ++row) {
        for (int column = 0; column < m_lastPart->size(); ++column) {
            table.require(clocks[column], clocks[row], -m_lastPart->bound(row, column));
        }
    }
    return table.solve(m_legs.size() + 2);
}

std::optional<Play> Trail::toPlay() const {
    const bool waitsEndInTicks = m_explorer->ticking() == Ticking::AfterEachWait;
    std::optional<std::vector<std::int64_t>> times = findTimes(true);
    times = times ? times : findTimes(false);
    if (!times || !std::ranges::all_of(m_legs, &Leg::isSteady)) {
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
    for (std::size_t index = 0; index <= m_legs.size(); ++index) {
        const std::int64_t gap = (*times)[index + 1] - (*times)[index];
        const Leg* leg = index < m_legs.size() ? &m_legs[index] : nullptr;
        const bool isWait = leg && leg->step.kind == PlayStep::Kind::Wait;
        if (isWait || gap > 0) {
            PlayStep wait = isWait ? leg->step : PlayStep{PlayStep::Kind::Wait};
            wait.milliseconds = gap;
            addWait(std::move(wait));
        }
        if (leg && !isWait) {
            play.steps.push_back(leg->step);
        }
        isMidWait = waitsEndInTicks && isWait && !leg->move.hasTick;
    }
    return replays(play) ? std::optional(std::move(play)) : std::nullopt;
}

bool Trail::replays(const Play& play) const {
    ScriptedHost host(m_explorer->self());
    Machine machine = m_explorer->origin();
    machine.setHost(&host);
    machine.setObserver(nullptr);
    for (const PlayStep& step : play.steps) {
        host.follow(step);
        performStep(machine, step);
        if (!host.hasKeptToIt() && !host.hasRunAway) {
            return false;
        }
    }
    return m_end.empty() ? host.hasRunAway : m_explorer->matches(machine, m_end);
}

} // namespace statewick::search
