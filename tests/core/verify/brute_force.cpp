#include "tests/core/verify/brute_force.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <random>
#include <set>

namespace statewick::test {
namespace {

constexpr std::size_t mostPositions = 1500;
constexpr int handledRule = 4;
/// No chart tells a longer `elapsed` from this one.
constexpr std::int64_t longestElapsed = 5;
constexpr int mostEndedAtOnce = 2;

/// Equal for two machines of a brisk chart that differ only in their clock and their last event.
std::string fingerprintOf(const Machine& machine) {
    std::string text(1, static_cast<char>(machine.status()));
    machine.state().bits.forEach(0, machine.program().bitCount(),
                                 [&](int bit) { text += std::to_string(bit) + ' '; });
    for (const Value& variable : machine.variables()) {
        text += '=' + toLiteral(variable);
    }
    for (const EventList* list : {&machine.queue(), &machine.timers()}) {
        text += '|';
        for (std::size_t position = 0; position < list->size(); ++position) {
            const Envelope& each = (*list)[position];
            text += fmt::format("{} {} {} {} {},", static_cast<int>(each.event.kind), each.event.index,
                                each.sender.text(), each.label.text(),
                                std::max<std::int64_t>(each.due - machine.now(), 0));
            for (const Value& param : list->params(position)) {
                text += toLiteral(param);
            }
        }
    }
    for (const Ongoing::Cooldown& each : machine.ongoing().cooldowns) {
        text += fmt::format("c{} {}", each.transition,
                            each.until == Ongoing::Cooldown::never ? -1 : each.until - machine.now());
    }
    for (const Ongoing::Clock& each : machine.ongoing().clocks) {
        text += fmt::format("e{} {}", each.state, std::min(machine.now() - each.since, longestElapsed));
    }
    for (const Ongoing::Task& each : machine.ongoing().tasks) {
        text += fmt::format("t{}", each.state);
    }
    return text;
}

/// `source` is one of P0 to Q2, of which P2 and Q1 have a task.
std::string briskTransitionWithNewWords(std::mt19937& random, const std::string& source,
                                        const std::string& target) {
    const auto oneOf = [&](std::initializer_list<const char*> texts) {
        return texts.begin()[random() % texts.size()];
    };
    const bool endsTask = (source == "P2" || source == "Q1") && random() % 3 != 0;
    const char* keys =
        endsTask ? oneOf({"`on`: `@done`", "`on`: `@done`, `if`: `in(P1) or in(Q0)`",
                          source == "P2" ? "`on`: `@failed`" : "`on`: `@done`"})
                 : oneOf({"`every`: 2, `if`: `n > 0`", "`every`: `n + 2`, `if`: `lit`",
                          "`on`: `b`, `once`: true", "`on`: `b`, `cooldown`: 3", "`cooldown`: `n + 3`",
                          "`if`: `elapsed({0}) >= 3`", "`if`: `elapsed({0}) == 2 and lit`",
                          "`if`: `lit`, `once`: true", "`on`: `b`, `if`: `elapsed(P1) > 1 + 1`",
                          "`on`: `b`, `if`: `elapsed(Q0) < n`", "`after`: 2, `if`: `lit`"});
    return fmt::format("{{`from`: `{}`, {}, `do`: `{}`, `to`: `{}`, `cost`: {}}}", source,
                       fmt::format(fmt::runtime(keys), source),
                       oneOf({"", "", "n += 1", "n = 0", "send own"}), target, random() % 4);
}

} // namespace

std::string briskChart(unsigned seed, bool usesNewWords) {
    std::mt19937 random(seed);
    const auto oneOf = [&](std::initializer_list<const char*> texts) {
        return texts.begin()[random() % texts.size()];
    };
    const auto stateIn = [&](char region) { return fmt::format("{}{}", region, random() % 3); };
    const auto anyState = [&] { return stateIn(random() % 2 == 0 ? 'P' : 'Q'); };
    const bool hasTicks = seed % 3 == 0;
    std::vector<std::string> transitions;
    for (int count = 0; count < 10; ++count) {
        const char region = count % 2 == 0 ? 'P' : 'Q';
        if (usesNewWords && count % 3 != 0) {
            const std::string source = stateIn(region);
            transitions.push_back(briskTransitionWithNewWords(random, source, stateIn(region)));
            continue;
        }
        const std::string trigger =
            oneOf({"`on`: `a`", "`on`: `b`", "`on`: `own`", "`after`: 2", "`after`: 3", "`after`: 7",
                   "`after`: `n + 1`", hasTicks ? "`on`: `@tick`" : "`on`: `a`"});
        // Only the game sends `a`, so no call asks in two events.
        const std::string guard = trigger.ends_with("`a`")
                                      ? oneOf({"true", "sees", "chance(0.5)", "event.size > n"})
                                  : random() % 3 == 0 ? "in(" + anyState() + ')'
                                                      : oneOf({"true", "true", "n < 2", "n > 0"});
        transitions.push_back(fmt::format(
            "{{`from`: `{}`, {}, `if`: `{}`, `do`: `{}`, `to`: `{}`, `cost`: {}}}", stateIn(region), trigger,
            guard, oneOf({"", "", "n += 1", "n -= 1", "n = 0", "send own after 4 as later", "cancel later"}),
            random() % 30 == 0 ? "End" : stateIn(region), random() % 4));
    }
    // Some action always writes `n`, or it would count as an input, which the brute force never sets.
    return fmt::format(
        "`pacing`: `{}`, {} `variables`: [{{`name`: `n`, `value`: 0, `min`: 0, `max`: 2}}{}],"
        "`host`: [{{`name`: `sees`, `returns`: `bool`}}{}], `events`: [{{`name`: `a`, `params`: [{{`name`: "
        "`size`, `type`: `int`,"
        "`min`: 1, `max`: 2}}]}}, `b`, {{`name`: `own`, `private`: true}}],"
        "`states`: [{{`name`: `Both`, `kind`: `parallel`, `states`: ["
        "{{`name`: `P`, `states`: [{{`name`: `P0`}}, {{`name`: `P1`, `exit`: `n += 0`, `tick`: `{}`}}, "
        "{{`name`: `P2`{}}}]}},"
        "{{`name`: `Q`, `states`: [{{`name`: `Q0`}}, {{`name`: `Q1`{}}}, {{`name`: `Q2`}}]}}]}}, {{`name`: "
        "`End`, `kind`: `final`}}],"
        "`transitions`: [{}], `rules`: [{{`always`: `n < 2 or not in({})`}}, {{`never`: `{} and "
        "in({})`}},"
        "{{`possible`: `in(P2) and n == {}`}}, {{`alwaysPossible`: `in(End) or in({})`}}, {{`handled`: `{}`, "
        "`while`: `in({})`}}]",
        seed % 7 == 0 ? "stepped" : "immediate", seed % 2 == 0 ? "`tickEvery`: 3," : "",
        usesNewWords ? fmt::format(", {{`name`: `lit`, `type`: `bool`, `input`: {}}}",
                                   seed % 5 == 0 ? "`start`" : "true")
                     : "",
        usesNewWords ? ", {`name`: `walk`, `task`: true}, {`name`: `wave`, `task`: true, `canFail`: false}"
                     : "",
        hasTicks ? "n += 1" : "", usesNewWords ? ", `task`: `walk()`" : "",
        usesNewWords ? ", `task`: `wave()`" : "", join(transitions, ","), anyState(),
        usesNewWords ? std::array{"in(P1)", "elapsed(P1) > 3", "lit and in(P1)", "in(P2)"}[seed / 2 % 4]
                     : "in(P1)",
        stateIn('Q'), random() % 2, anyState(), oneOf({"b", "own"}), anyState());
}

BruteForce::BruteForce(const std::shared_ptr<const Program>& program)
    : taken(program->definition().transitions.size()), entered(program->definition().states.size()),
      m_definition(program->definition()), m_positions{{Machine(program), false}} {
    for (int from = 0; from < std::ssize(m_positions) && m_isComplete; ++from) {
        expand(from);
        m_isComplete = m_positions.size() < mostPositions;
    }
}

void BruteForce::expand(int from) {
    const Machine before = m_positions[from].machine;
    const bool hasInput = m_definition.variables.size() > 1;
    if (before.status() == Status::NotStarted) {
        attempt(from, true, [](Machine& machine) { machine.start(); });
        if (hasInput) {
            attempt(from, false, [this](Machine& machine) { set(machine); });
        }
        return;
    }
    if (before.status() != Status::Running) {
        attempt(from, true, [](Machine&) {});
        return;
    }
    attempt(from, true, [](Machine& machine) { machine.advance(1); });
    if (m_definition.tickEvery == 0) {
        // The middle of a longer wait.
        attempt(from, false, [](Machine& machine) { machine.advanceOnSharedClock(1, std::nullopt); });
    }
    if (!m_positions[from].isAtRest) {
        return;
    }
    attempt(from, true, [](Machine& machine) { machine.advance(0); });
    attempt(from, true, [](Machine& machine) { machine.step(); });
    if (hasInput && m_definition.variables[1].input == InputKind::Always) {
        attempt(from, true, [this](Machine& machine) { set(machine); });
    }
    for (const Ongoing::Task& task : before.ongoing().tasks) {
        attempt(from, true, [&](Machine& machine) { machine.finishTask(task.id, true); });
        if (m_definition.host[m_definition.taskOf(task.state)].canFail) {
            attempt(from, true, [&](Machine& machine) { machine.finishTask(task.id, false); });
        }
    }
    int waiting = 0;
    for (std::size_t position = 0; position < before.queue().size(); ++position) {
        waiting += before.queue()[position].sender.isNobody() ? 1 : 0;
    }
    if (waiting < 2) {
        attempt(from, true, [](Machine& machine) { machine.send("a", {{"size", 1}}); });
        attempt(from, true, [](Machine& machine) { machine.send("a", {{"size", 2}}); });
        attempt(from, true, [](Machine& machine) { machine.send("b"); });
    }
}

void BruteForce::set(Machine& machine) {
    machine.set("lit", !machine.variables()[1].asBool());
    m_followsSet = true;
    m_edge.needs |= SettingInputs;
}

void BruteForce::startTask(TaskId task, int function, std::span<const Value> /*arguments*/) {
    if (m_definition.pacing == Pacing::Immediate && !m_hasSentFromCall && drawBit()) {
        m_hasSentFromCall = true;
        m_edge.needs |= ActingInsideCalls;
        if (drawBit()) {
            m_machine->send("b");
        } else {
            m_machine->send("a", {{"size", drawBit() ? 2 : 1}});
        }
    }
    if (m_endedAtOnce < mostEndedAtOnce && drawBit()) {
        ++m_endedAtOnce;
        m_edge.needs |= ActingInsideCalls;
        m_machine->finishTask(task, !m_definition.host[function].canFail || drawBit());
    }
}

void BruteForce::attempt(int from, bool endsAtRest, const std::function<void(Machine&)>& call) {
    m_bitsUsed = 0;
    for (m_luck = 0; m_luck < 1U << m_bitsUsed; ++m_luck) {
        Machine machine = m_positions[from].machine;
        m_machine = &machine;
        m_draws = 0;
        m_edge = {};
        m_endedAtOnce = 0;
        m_hasSentFromCall = false;
        m_followsSet = m_positions[from].followsSet;
        machine.setHost(this);
        machine.setObserver(this);
        call(machine);
        m_ignoresEvent |= std::exchange(m_mustAccept, false);
        m_edge.makesProgress |= machine.variables()[0] != m_positions[from].machine.variables()[0];
        const std::int32_t period = m_definition.tickEvery;
        std::string key{endsAtRest ? 'r' : 'w', m_followsSet ? 's' : ' ',
                        static_cast<char>(period > 0 ? machine.now() % period : machine.now() > 0)};
        key += fingerprintOf(machine);
        const auto [known, isNew] = m_known.emplace(key, m_positions.size());
        if (isNew) {
            m_positions.push_back({machine, endsAtRest, m_followsSet});
        }
        m_edge.to = known->second;
        m_positions[from].edges.push_back(m_edge);
    }
}

std::optional<Value> BruteForce::query(int /*function*/, std::span<const Value> /*arguments*/) {
    m_bitsUsed = std::max(m_bitsUsed, 1);
    return (m_luck & 1) != 0;
}

std::optional<bool> BruteForce::chance(double /*probability*/) {
    return drawBit();
}

bool BruteForce::drawBit() {
    m_bitsUsed = std::max(m_bitsUsed, ++m_draws + 1);
    return ((m_luck >> m_draws) & 1) != 0;
}

void BruteForce::eventTaken(Event event, std::span<const Value> /*params*/, bool /*wasRaised*/) {
    const Definition::Rule& rule = m_definition.rules[handledRule];
    m_ignoresEvent |= m_mustAccept;
    m_followsSet = false;
    m_edge.sendsEvent |= event.kind == Event::Kind::Declared && m_machine->state().sender.isNobody() &&
                         m_definition.pacing == Pacing::Immediate;
    m_mustAccept = event.kind == Event::Kind::Declared &&
                   m_definition.events[event.index].name == rule.event &&
                   m_machine->evaluate(rule.condition->tree, nullptr)->asBool();
}

void BruteForce::transitionTaken(int transition) {
    taken[transition] = true;
    m_edge.taken.push_back(transition);
    const Definition::Transition& chosen = m_definition.transitions[transition];
    for (StateIndex state = chosen.source; state != noState; state = m_definition.tree.parent(state)) {
        m_edge.moved |=
            chosen.pop || !chosen.targets.empty() ? (std::uint64_t{1} << state) & ~m_edge.left : 0;
    }
    // A parent's transition counts too, for a state that only waits for the game.
    for (StateIndex state = 0; state < m_definition.tree.size() && !chosen.triggers.empty(); ++state) {
        m_edge.reacted |= m_definition.tree.isAtOrInside(chosen.source, state) || !chosen.wildcard
                              ? std::uint64_t{1} << state
                              : 0;
    }
    m_mustAccept &= m_definition.transitions[transition].isEventless();
    m_edge.makesProgress = true;
    m_edge.cost += m_definition.transitions[transition].cost;
}

bool BruteForce::holds(const Position& position, const Node& condition) const {
    return position.isAtRest && !position.followsSet &&
           position.machine.evaluate(condition, nullptr)->asBool();
}

bool BruteForce::canAllReach(const std::function<bool(const Position&)>& isGoal) const {
    std::vector<char> reaches;
    std::ranges::transform(m_positions, std::back_inserter(reaches), isGoal);
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        for (std::size_t from = m_positions.size(); from-- > 0;) {
            if (!reaches[from] && std::ranges::any_of(m_positions[from].edges,
                                                      [&](const Edge& edge) { return reaches[edge.to]; })) {
                reaches[from] = hasGrown = true;
            }
        }
    }
    return std::ranges::count(reaches, 0) == 0;
}

bool BruteForce::canGetStuck() const {
    return !canAllReach([](const Position& position) {
        return position.machine.status() != Status::Running ||
               std::ranges::any_of(position.edges, &Edge::makesProgress);
    });
}

bool BruteForce::canFreeze(StateIndex state, bool isPlain) const {
    const std::uint64_t bit = std::uint64_t{1} << state;
    const auto canReach = [&](bool mayUseEvents, const std::function<bool(const Edge&)>& isGoal) {
        std::vector<char> reaches(m_positions.size());
        const auto leadsThere = [&](const Edge& edge) {
            return (mayUseEvents || !edge.sendsEvent) &&
                   (isGoal(edge) || ((edge.left & bit) == 0 && reaches[edge.to]));
        };
        for (bool hasGrown = true; std::exchange(hasGrown, false);) {
            for (std::size_t from = m_positions.size(); from-- > 0;) {
                if (!reaches[from] && std::ranges::any_of(m_positions[from].edges, leadsThere)) {
                    reaches[from] = hasGrown = true;
                }
            }
        }
        return reaches;
    };
    const std::vector<char> movesOn = canReach(
        true, [&](const Edge& edge) { return ((edge.moved | (isPlain ? edge.reacted : 0)) & bit) != 0; });
    const std::vector<char> isLeft =
        canReach(false, [&](const Edge& edge) { return (edge.left & bit) != 0; });
    for (std::size_t index = 0; index < m_positions.size(); ++index) {
        const Machine& machine = m_positions[index].machine;
        if (m_positions[index].isAtRest && machine.status() == Status::Running && machine.isActive(state) &&
            !movesOn[index] && !(isPlain && isLeft[index])) {
            return true;
        }
    }
    return false;
}

bool BruteForce::breaks(int rule) const {
    const Node& condition = m_definition.rules[rule].condition->tree;
    const auto meets = [&](const Position& position) { return holds(position, condition); };
    switch (m_definition.rules[rule].kind) {
    case RuleKind::Always:
        return std::ranges::any_of(m_positions, [&](const Position& each) {
            return each.isAtRest && !each.followsSet && !meets(each);
        });
    case RuleKind::Never:
        return std::ranges::any_of(m_positions, meets);
    case RuleKind::Possible:
        return std::ranges::none_of(m_positions, meets);
    case RuleKind::AlwaysPossible:
        return !canAllReach(meets);
    default:
        return m_ignoresEvent;
    }
}

std::optional<double> BruteForce::cheapestWayTo(const Node& goal, int liberties) const {
    std::vector<bool> isDone(m_positions.size());
    for (std::set<std::pair<double, int>> open{{0, 0}}; !open.empty();) {
        const auto [cost, index] = open.extract(open.begin()).value();
        if (holds(m_positions[index], goal)) {
            return cost;
        }
        isDone[index] = true;
        for (const Edge& edge : m_positions[index].edges) {
            if (!isDone[edge.to] && (edge.needs & ~liberties) == 0) {
                open.emplace(cost + edge.cost, edge.to);
            }
        }
    }
    return std::nullopt;
}

} // namespace statewick::test
