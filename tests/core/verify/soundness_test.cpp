#include "core/base/text.h"
#include "core/scenario/simulation.h"
#include "core/search/planner.h"
#include "core/verify/breadth_first_search.h"
#include "core/verify/play_text.h"
#include "tests/core/runtime/random_chart.h"
#include "tests/core/verify/brute_force.h"
#include "tests/core/verify/replaying.h"
#include "tests/core/verify/rich_chart.h"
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
        search::BreadthFirstSearch bfs(program, budget);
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
        for (unsigned seed = 1; seed <= 30 * m_effort; ++seed) {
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
        QVERIFY2(complete >= 6 * m_effort && broken >= 2 * m_effort,
                 fmt::format("{} {}", complete, broken).c_str());
        qInfo("%u searched whole, %u with a broken rule", complete, broken);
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
            const Verification result = verifyChart(program, {}, {.wantsCover = true});
            const std::string where = fmt::format("seed {} {}", seed, join(result.reasons, "; "));
            const bool isDecided = result.reasons.empty();
            QVERIFY2(!truth.hasFaults && result.uncovered.empty(), where.c_str());
            undecided += isDecided ? 0 : 1;
            QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
            const auto isWhole = [](const Finding& finding) {
                return finding.message.find("nothing can ever") != std::string::npos;
            };
            QVERIFY2(finds(result, FindingCode::Stuck, isWhole) == truth.canGetStuck(), where.c_str());
            QVERIFY2(!finds(result, FindingCode::Stuck,
                            [&](const Finding& finding) {
                                return !isWhole(finding) && !truth.canFreeze(finding.states.front(), false);
                            }),
                     where.c_str());
            ++verdicts[{-1, truth.canGetStuck()}];
            for (int rule = 0; rule < std::ssize(result.rules); ++rule) {
                const bool isBroken = truth.breaks(rule);
                QVERIFY2(result.rules[rule] == (isBroken ? Proof::Violated : Proof::Proven),
                         fmt::format("{} rule {}, broken: {}", where, rule + 1, isBroken).c_str());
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
            const Plan plan = findPlan(Machine(program), goal, {}, PlanInputs::SetIfNeeded);
            std::optional<double> cost = truth.cheapestWayTo(goal);
            for (int liberties = 1;
                 liberties <= (BruteForce::ActingInsideCalls | BruteForce::SettingInputs) && !cost;
                 ++liberties) {
                cost = truth.cheapestWayTo(goal, liberties);
            }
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
        const int compared = verdicts[{-1, false}] + verdicts[{-1, true}];
        QVERIFY2(compared > 75 && undecided * 10 < compared,
                 fmt::format("{} {}", compared, undecided).c_str());
        qInfo("compared %d undecided %d", compared, undecided);
    }
};

STATEWICK_SUITE(SoundnessTest)
#include "soundness_test.moc"
