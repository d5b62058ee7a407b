#include "core/base/text.h"
#include "core/scenario/simulation.h"
#include "core/search/planner.h"
#include "core/verify/breadth_first_search.h"
#include "core/verify/play_text.h"
#include "tests/core/runtime/random_chart.h"
#include "tests/core/verify/brute_force.h"
#include "tests/core/verify/replaying.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>

using namespace statewick;
using namespace statewick::test;

class SoundnessTest : public QObject {
    Q_OBJECT

    using Shared = std::shared_ptr<const Program>;

    static constexpr std::array moods{"calm", "glad", "sad"};

    /// STATEWICK_SOUNDNESS=50 tries fifty times as many charts.
    const unsigned m_effort =
        static_cast<unsigned>(std::max(1, qEnvironmentVariableIntValue("STATEWICK_SOUNDNESS")));

    /// A RandomChart with nested and parallel states, histories and stacks; and on top of it timers, wide
    /// inputs, values of every type, and variables that matter only through others, or not at all.
    static Shared richProgram(unsigned seed, bool usesNewWords) {
        const RandomChart chart(seed);
        std::mt19937 random(seed);
        const auto oneOf = [&](std::initializer_list<const char*> texts) {
            return texts.begin()[random() % texts.size()];
        };
        const auto anyState = [&] {
            std::size_t state = 0;
            while (state == 0 || chart.states[state].kind > StateKind::Parallel) {
                state = random() % chart.states.size();
            }
            return state;
        };
        std::string transitions;
        for (int count = 0; count < 6; ++count) {
            transitions += fmt::format(
                "{{`from`: `S{}`, {}, `first`: true, `if`: `{}`, `do`: `{}`, `to`: `S{}`}},", anyState(),
                oneOf({"`after`: 150", "`after`: `100 * hp`", "`on`: `hit`", "`on`: `hit`", "`on`: `a`",
                       "`on`: `@tick`"}),
                oneOf({"true", "far > 2.5", "chance(0.5)", "event.damage > 500", "event.word == 'go'",
                       "foe == event.by", "hp > 1"}),
                oneOf({"hp += random(-1, 1)", "spare = event.damage", "hp = spare",
                       "foe = event.by; idle += 1", "if far < 1 { hp = 3 }", "send b after 120 as again",
                       "idle = 6 / hp", "if spare > 7 { raise c }"}),
                anyState());
        }
        std::string text = chart.toFileText();
        // Without pops and pushes in most charts, whose stacks would make the spaces huge.
        for (std::size_t at = 0;
             seed % 5 != 0 && (at = text.find("\"push\":true", at)) != std::string::npos;) {
            text.replace(at, 11, "\"push\":false");
        }
        const auto insertAfter = [&](const std::string& key, const std::string& items) {
            text.insert(text.find('"' + key + "\":[") + key.size() + 4, items);
        };
        if (usesNewWords) {
            for (int count = 0; count < 4; ++count) {
                const std::size_t source = anyState();
                const char* keys = oneOf(
                    {"`every`: 200, `if`: `hp > limit`", "`on`: `a`, `once`: true",
                     "`on`: `b`, `cooldown`: `100 * hp`", "`if`: `elapsed(S{}) >= 100 * limit`",
                     "`on`: `c`, `if`: `elapsed(S{}) < 150`", "`on`: `hit`, `if`: `event.mood != Mood.calm`",
                     "`on`: `a`, `if`: `mood == Mood.sad and luck > limit`",
                     seed % 8 == 0 ? "`on`: `b`, `if`: `elapsed(S{}) % 7 == 3`"
                                   : "`if`: `luck == 5`, `once`: true"});
                transitions += fmt::format(
                    "{{`from`: `S{}`, {}, `first`: true, `do`: `{}`, `to`: `S{}`}},", source,
                    fmt::format(fmt::runtime(keys), source),
                    oneOf({"", "hp -= 1", "mood = event.mood", "idle = 6 / (luck - limit)"}), anyState());
            }
            if (const std::size_t busy = anyState(); chart.states[busy].children.empty()) {
                const std::string name = fmt::format("\"name\":\"S{}\",", busy);
                text.insert(text.find(name), "`task`: `walk(6 / fuel)`,");
                for (const char* outcome : {"@done", "@failed"}) {
                    transitions +=
                        fmt::format("{{`from`: `S{}`, `on`: `{}`, `to`: `S{}`}},", busy, outcome, anyState());
                }
            }
            for (std::size_t at = 0; (at = text.find("\"pop\":true", at)) != std::string::npos; at += 30) {
                text.insert(at, "`resume`: true,");
            }
            insertAfter("host",
                        "{`name`: `walk`, `task`: true, `params`: [{`name`: `pace`, `type`: `int`}]},");
            insertAfter("variables", "{`name`: `luck`, `type`: `int`, `min`: 0, `max`: 9, `input`: true},"
                                     "{`name`: `mood`, `type`: `Mood`, `input`: `start`},");
            text.insert(1, "`enums`: [{`name`: `Mood`, `values`: [`calm`, `glad`, `sad`]}], `constants`: "
                           "[{`name`: `limit`, `value`: 1}],"
                           "`variants`: [{`name`: `other`, `values`: {`limit`: 2, `hp`: 3}}],");
        }
        insertAfter("transitions", transitions);
        insertAfter("variables",
                    "{`name`: `hp`, `value`: 1, `min`: 0, `max`: 3}, {`name`: `spare`, `value`: 0},"
                    "{`name`: `idle`, `value`: 0}, {`name`: `foe`, `type`: `agent`},");
        insertAfter("events", std::string("{`name`: `hit`, `params`: [") +
                                  (usesNewWords ? "{`name`: `mood`, `type`: `Mood`}," : "") +
                                  "{`name`: `damage`, `type`: `int`}, {`name`: "
                                  "`word`, `type`: `string`},"
                                  "{`name`: `by`, `type`: `agent`}]},");
        insertAfter("host", "{`name`: `far`, `returns`: `float`},");
        text.replace(text.find("\"statewick\":1"), 13,
                     seed % 2 == 0 ? "`tickEvery`: 100" : "`pacing`: `immediate`");
        return programOf(fmt::format("`rules`: [{{`never`: `in(S{}) and hp * fuel == {}`}}], {}", anyState(),
                                     random() % 4, text.substr(1, text.size() - 2)));
    }

    static Input anyInput(std::mt19937& random, const Machine& machine) {
        const auto below = [&](int count) {
            return static_cast<std::int32_t>(random() % static_cast<unsigned>(count));
        };
        const bool usesNewWords = machine.program().findVariable("luck") >= 0;
        if (usesNewWords && below(5) == 0) {
            return machine.ongoing().tasks.empty() || below(3) == 0
                       ? Input::set("luck", below(10))
                       : Input::finishTask("walk", below(2) == 0);
        }
        const int kind = below(10);
        if (kind < 3) {
            const Value by = below(3) == 0 ? Value::nobody() : Value::agent(std::to_string(below(3)));
            Input hit = Input::send("hit", {{"damage", below(2) == 0 ? below(12) - 2 : below(2000)},
                                            {"word", below(2) == 0 ? "go" : "stay"},
                                            {"by", by}});
            if (usesNewWords) {
                hit.arguments.push_back({"mood", moods[below(3)]});
            }
            return hit;
        }
        if (kind < 6) {
            return kind < 5 ? Input::wait(below(3) == 0 ? below(400) : 10 * below(6))
                            : Input::stub("far", below(40) / 10.0);
        }
        return Input::send(RandomChart::events[below(4)]);
    }

    /// The active states, and the variables that the rule needs in full.
    static std::string summaryOf(const Program& program, const MachineState& state) {
        std::string summary = fmt::format("hp {} fuel {} in", state.values[0].asInt(),
                                          state.values[program.findVariable("fuel")].asInt());
        for (const StateIndex leaf : search::leavesOf(program, state)) {
            summary += fmt::format(" {}", leaf);
        }
        return summary;
    }

    static bool finds(const Verification& result, FindingCode code,
                      const std::function<bool(const Finding&)>& test = {}) {
        return std::ranges::any_of(
            result.findings, [&](const Finding& each) { return each.code == code && (!test || test(each)); });
    }

    /// The summary of each state that a search finds, or nothing if it was not complete.
    static std::optional<std::set<std::string>> reachedIn(const Shared& program, const SearchLimits& limits) {
        search::Budget budget(limits);
        search::BreadthFirstSearch bfs(program, budget, false);
        bfs.run();
        std::set<std::string> reached;
        for (std::uint32_t state = 0; state < bfs.space.size(); ++state) {
            bfs.generator.load(bfs.space.keys()[state]);
            reached.insert(summaryOf(*program, bfs.generator.loaded()));
        }
        return bfs.incompleteBecause.empty() ? std::optional(reached) : std::nullopt;
    }

    static void addRowsOfWords() {
        QTest::addColumn<bool>("usesNewWords");
        QTest::newRow("format 1") << false;
        QTest::newRow("format 2") << true;
    }

private slots:
    void randomPlayReachesNothingThatTheVerifierDidNot_data() { addRowsOfWords(); }
    void randomPlayReachesNothingThatTheVerifierDidNot() {
        QFETCH(bool, usesNewWords);
        const SearchLimits limits{.states = 3000};
        unsigned complete = 0;
        unsigned broken = 0;
        for (unsigned seed = 1; seed <= (usesNewWords ? 80 : 40) * m_effort; ++seed) {
            const Shared program = richProgram(seed, usesNewWords);
            const std::string where = fmt::format("seed {}", seed);
            const Verification result = verifyChart(program, limits);
            QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
            const Shared played = usesNewWords && seed % 3 == 0 ? *program->variant("other") : program;
            const std::optional<std::set<std::string>> reached = reachedIn(played, limits);
            complete += reached ? 1 : 0;
            std::mt19937 random(seed);
            bool breaksRule = false;
            for (int game = 0; game < 8; ++game) {
                Simulation simulation(played);
                simulation.apply(Input::seed(game));
                if (usesNewWords) {
                    simulation.apply(Input::set("mood", moods[game % 3]));
                }
                for (int turn = 0; turn < 150; ++turn) {
                    const bool hasFault =
                        !simulation.apply(turn == 0 ? Input::start() : anyInput(random, simulation.machine()))
                             .faults.empty();
                    const std::string summary = summaryOf(*program, simulation.machine().state());
                    QVERIFY2(!reached || reached->contains(summary), (where + summary).c_str());
                    QVERIFY2(!hasFault || result.verdict != Proof::Proven, where.c_str());
                    breaksRule |=
                        simulation.evaluate(program->definition().rules[0].condition->tree)->asBool();
                }
                const auto wasTaken = [&](const Finding& finding) {
                    return simulation.coverage().transitions[finding.transition];
                };
                const auto wasEntered = [&](const Finding& finding) {
                    return simulation.coverage().states[finding.states[0]];
                };
                QVERIFY2(!finds(result, FindingCode::NeverTaken, wasTaken) &&
                             !finds(result, FindingCode::NeverActive, wasEntered),
                         where.c_str());
            }
            broken += breaksRule ? 1 : 0;
            QVERIFY2(!breaksRule || (result.verdict != Proof::Proven && result.rules[0] != Proof::Proven),
                     where.c_str());
        }
        QVERIFY2(complete > 20 * m_effort && broken > 4 * m_effort,
                 fmt::format("{} {}", complete, broken).c_str());
    }

    void agreesWithPlayingEveryMillisecond_data() { addRowsOfWords(); }
    void agreesWithPlayingEveryMillisecond() {
        QFETCH(bool, usesNewWords);
        std::map<std::pair<int, bool>, int> verdicts;
        int undecided = 0;
        for (unsigned seed = 1; seed <= 150 * m_effort; ++seed) {
            const Shared program = programOf(briskChart(seed, usesNewWords));
            const BruteForce truth(program);
            // Outcomes of tasks may send events round for ever.
            if (!truth.isComplete() || (usesNewWords && truth.hasFaults)) {
                continue;
            }
            const Verification result = verifyChart(program, {}, true);
            const std::string where = fmt::format("seed {} {}", seed, join(result.reasons, "; "));
            const auto needsTaskToEndAtOnce = [](const std::string& reason) {
                return reason.find("a task to end inside") != std::string::npos;
            };
            const bool isDecided = result.reasons.empty();
            QVERIFY2(std::ranges::all_of(result.reasons, needsTaskToEndAtOnce) && !truth.hasFaults,
                     where.c_str());
            QVERIFY2(usesNewWords || (isDecided && result.uncovered.empty()), where.c_str());
            undecided += isDecided ? 0 : 1;
            QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
            QVERIFY2(finds(result, FindingCode::Stuck) ? truth.canGetStuck()
                                                       : !isDecided || !truth.canGetStuck(),
                     where.c_str());
            ++verdicts[{-1, truth.canGetStuck()}];
            for (int rule = 0; rule < std::ssize(result.rules); ++rule) {
                const bool isBroken = truth.breaks(rule);
                QVERIFY2(result.rules[rule] == (isBroken ? Proof::Violated : Proof::Proven) ||
                             (isBroken && !isDecided && result.rules[rule] == Proof::Unproven),
                         fmt::format("{} rule {}", where, rule + 1).c_str());
                ++verdicts[{rule, isBroken}];
            }
            Coverage covered(program->definition());
            for (const std::string& scenario : result.cover) {
                const Replayed run = replayed(program, scenario);
                QCOMPARE(run.failures, std::vector<std::string>());
                covered.add(run.coverage);
            }
            for (const int transition : result.uncovered) {
                QVERIFY2(!covered.transitions[transition] && !truth.isTakenPlainly(transition),
                         where.c_str());
                covered.transitions[transition] = true;
            }
            QVERIFY2(covered.transitions == truth.taken, where.c_str());
            QCOMPARE(std::ranges::count(result.findings, FindingCode::NeverTaken, &Finding::code),
                     std::count(truth.taken.begin(), truth.taken.end(), false));
            QCOMPARE(std::ranges::count(result.findings, FindingCode::NeverActive, &Finding::code),
                     std::count(truth.entered.begin() + 1, truth.entered.end(), false));
            const Node& goal = program->definition().rules[1].condition->tree;
            const Plan plan = findPlan(Machine(program), goal, {}, PlanInputs::SetIfNeeded);
            std::optional<double> cost = truth.cheapestWayTo(goal);
            cost = cost ? cost : truth.cheapestWayTo(goal, BruteForce::Liberty::SettingInputs);
            const bool isPossible =
                truth.cheapestWayTo(goal, BruteForce::Liberty::EndingTasksAtOnce).has_value();
            QVERIFY2(plan.kind == (cost         ? Plan::Kind::Found
                                   : isPossible ? Plan::Kind::Unknown
                                                : Plan::Kind::Impossible) &&
                         plan.cost == cost.value_or(0),
                     where.c_str());
            if (cost) {
                QCOMPARE(replayed(program, scenarioOfPlan(program, plan.play, goal)).failures,
                         std::vector<std::string>());
            }
        }
        // Being stuck and each rule have come out both ways.
        QCOMPARE(verdicts.size(), 12U);
        const int compared = verdicts[{-1, false}] + verdicts[{-1, true}];
        QVERIFY2(compared > 75 && undecided * 10 < compared,
                 fmt::format("{} {}", compared, undecided).c_str());
        qInfo("compared %d undecided %d", compared, undecided);
    }
};

STATEWICK_SUITE(SoundnessTest)
#include "soundness_test.moc"
