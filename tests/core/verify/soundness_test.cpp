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

    /// STATEWICK_SOUNDNESS=50 tries fifty times as many charts.
    const unsigned m_effort =
        static_cast<unsigned>(std::max(1, qEnvironmentVariableIntValue("STATEWICK_SOUNDNESS")));

    /// A RandomChart with nested and parallel states, histories and stacks; and on top of it timers, wide
    /// inputs, values of every type, and variables that matter only through others, or not at all.
    static Shared richProgram(unsigned seed) {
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
        insertAfter("transitions", transitions);
        insertAfter("variables",
                    "{`name`: `hp`, `value`: 1, `min`: 0, `max`: 3}, {`name`: `spare`, `value`: 0},"
                    "{`name`: `idle`, `value`: 0}, {`name`: `foe`, `type`: `agent`},");
        insertAfter("events", "{`name`: `hit`, `params`: [{`name`: `damage`, `type`: `int`}, {`name`: "
                              "`word`, `type`: `string`},"
                              "{`name`: `by`, `type`: `agent`}]},");
        insertAfter("host", "{`name`: `far`, `returns`: `float`},");
        text.replace(text.find("\"statewick\":1"), 13,
                     seed % 2 == 0 ? "`tickEvery`: 100" : "`pacing`: `immediate`");
        return programOf(fmt::format("`rules`: [{{`never`: `in(S{}) and hp * fuel == {}`}}], {}", anyState(),
                                     random() % 4, text.substr(1, text.size() - 2)));
    }

    static Input anyInput(std::mt19937& random) {
        const auto below = [&](int count) {
            return static_cast<std::int32_t>(random() % static_cast<unsigned>(count));
        };
        const int kind = below(10);
        if (kind < 3) {
            const Value by = below(3) == 0 ? Value::nobody() : Value::agent(std::to_string(below(3)));
            return Input::send("hit", {{"damage", below(2) == 0 ? below(12) - 2 : below(2000)},
                                       {"word", below(2) == 0 ? "go" : "stay"},
                                       {"by", by}});
        }
        if (kind < 6) {
            return kind < 5 ? Input::wait(below(3) == 0 ? below(400) : 10 * below(6))
                            : Input::stub("far", below(40) / 10.0);
        }
        return Input::send(RandomChart::events[below(4)]);
    }

    /// The active states, and the variables that the rule needs in full.
    static std::string summaryOf(const std::vector<StateIndex>& leaves, std::span<const Value> values) {
        std::string summary = fmt::format("hp {} fuel {} in", values[0].asInt(), values[4].asInt());
        for (const StateIndex leaf : leaves) {
            summary += fmt::format(" {}", leaf);
        }
        return summary;
    }

    static bool finds(const Verification& result, FindingCode code,
                      const std::function<bool(const Finding&)>& test = {}) {
        return std::ranges::any_of(
            result.findings, [&](const Finding& each) { return each.code == code && (!test || test(each)); });
    }

private slots:
    void randomPlayReachesNothingThatTheVerifierDidNot() {
        const SearchLimits limits{.states = 3000};
        unsigned complete = 0;
        unsigned broken = 0;
        for (unsigned seed = 1; seed <= 40 * m_effort; ++seed) {
            const Shared program = richProgram(seed);
            const std::string where = fmt::format("seed {}", seed);
            const Verification result = verifyChart(program, limits);
            QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
            search::Budget budget(limits);
            search::BreadthFirstSearch bfs(program, budget, false);
            bfs.run();
            const bool isComplete = bfs.incompleteBecause.empty();
            std::set<std::string> reached;
            for (std::uint32_t state = 0; isComplete && state < bfs.space.size(); ++state) {
                bfs.generator.load(bfs.space.keys()[state]);
                reached.insert(summaryOf(search::leavesOf(*program, bfs.generator.loaded()),
                                         bfs.generator.loaded().values));
            }
            complete += isComplete ? 1 : 0;
            std::mt19937 random(seed);
            bool breaksRule = false;
            for (int game = 0; game < 8; ++game) {
                Simulation simulation(program);
                simulation.apply(Input::seed(game));
                for (int turn = 0; turn < 150; ++turn) {
                    const bool hasFault =
                        !simulation.apply(turn == 0 ? Input::start() : anyInput(random)).faults.empty();
                    const std::string summary =
                        summaryOf(simulation.machine().activeLeaves(), simulation.machine().variables());
                    QVERIFY2(!isComplete || reached.contains(summary), (where + summary).c_str());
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

    void agreesWithPlayingEveryMillisecond() {
        std::map<std::pair<int, bool>, int> verdicts;
        for (unsigned seed = 1; seed <= 150 * m_effort; ++seed) {
            const Shared program = programOf(briskChart(seed));
            const BruteForce truth(program);
            if (!truth.isComplete()) {
                continue;
            }
            const Verification result = verifyChart(program, {}, true);
            const std::string where = fmt::format("seed {} {}", seed, join(result.reasons, "; "));
            QVERIFY2(result.reasons.empty() && result.uncovered.empty() && !truth.hasFaults, where.c_str());
            QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
            QVERIFY2(finds(result, FindingCode::Stuck) == truth.canGetStuck(), where.c_str());
            ++verdicts[{-1, truth.canGetStuck()}];
            for (int rule = 0; rule < std::ssize(result.rules); ++rule) {
                const bool isBroken = truth.breaks(rule);
                QVERIFY2(result.rules[rule] == (isBroken ? Proof::Violated : Proof::Proven),
                         fmt::format("{} rule {}", where, rule + 1).c_str());
                ++verdicts[{rule, isBroken}];
            }
            Coverage covered(program->definition());
            for (const std::string& scenario : result.cover) {
                const Replayed run = replayed(program, scenario);
                QCOMPARE(run.failures, std::vector<std::string>());
                covered.add(run.coverage);
            }
            QVERIFY2(covered.transitions == truth.taken, where.c_str());
            QCOMPARE(std::ranges::count(result.findings, FindingCode::NeverTaken, &Finding::code),
                     std::count(truth.taken.begin(), truth.taken.end(), false));
            QCOMPARE(std::ranges::count(result.findings, FindingCode::NeverActive, &Finding::code),
                     std::count(truth.entered.begin() + 1, truth.entered.end(), false));
            const Node& goal = program->definition().rules[1].condition->tree;
            const Plan plan = findPlan(Machine(program), goal);
            const std::optional<double> cost = truth.cheapestWayTo(goal);
            QVERIFY2(plan.kind == (cost ? Plan::Kind::Found : Plan::Kind::Impossible) &&
                         plan.cost == cost.value_or(0),
                     where.c_str());
            if (cost) {
                QCOMPARE(replayed(program, scenarioOfPlan(program, plan.play, goal)).failures,
                         std::vector<std::string>());
            }
        }
        // Being stuck and each rule have come out both ways.
        QCOMPARE(verdicts.size(), 12U);
    }
};

STATEWICK_SUITE(SoundnessTest)
#include "soundness_test.moc"
