#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/runtime/game/game_machine.h"
#include "core/search/planner.h"
#include "core/verify/play_text.h"
#include "tests/core/verify/replaying.h"
#include "tests/support/case_files.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

using namespace statewick;
using namespace statewick::test;

class VerifierTest : public QObject {
    Q_OBJECT

    using Shared = std::shared_ptr<const Program>;

    const std::vector<Case> m_cases = casesIn("tests/fixtures/cases/verifying");
    const SearchLimits m_small{.states = 20'000};

    static Shared programAt(const std::string& path) {
        Compilation compilation = compileChart(*readChartFile(path));
        if (compilation.has(Severity::Error)) {
            qFatal("%s", describe(compilation.problems.front()).c_str());
        }
        return std::make_shared<const Program>(std::move(compilation.definition));
    }
    static Shared exampleProgram(const std::string& name) {
        return programAt(sourcePath("resources/examples/" + name + ".fsm.json"));
    }
    static Shared endlessCounter() {
        return programOf(
            "`variables`: [{`name`: `n`, `value`: 0}], `events`: [`a`], `states`: [{`name`: `A`}],"
            "`transitions`: [{`from`: `A`, `on`: `a`, `do`: `n += 1`}], `rules`: [{`never`: `n * n == "
            "1000000007`}]");
    }

    static void compareFindings(const Verification& result, const std::string& wanted) {
        std::vector<std::string> found;
        for (const Finding& finding : result.findings) {
            found.push_back(fmt::format("{} [{}] {}", wordFor(finding.code), finding.where, finding.message));
        }
        for (const std::string& reason : result.reasons) {
            found.push_back("reason: " + reason);
        }
        const std::vector<std::string> lines = split(wanted, '\n');
        QVERIFY2(found.size() + 1 == lines.size(), join(found, "\n").c_str());
        for (std::size_t line = 0; line < found.size(); ++line) {
            // The label, and then a part from anywhere after it.
            const std::size_t label = lines[line].starts_with("reason: ") ? 8 : lines[line].find("] ") + 1;
            VERIFY_CONTAINS(found[line], lines[line].substr(0, label));
            VERIFY_CONTAINS(found[line], lines[line].substr(label));
        }
    }

    std::string planText(const Shared& program, const std::string& goalText) const {
        const Node goal = *compileGoal(program->definition(), goalText);
        const Plan plan = findPlan(Machine(program), goal, m_small, PlanInputs::SetIfNeeded);
        if (plan.kind != Plan::Kind::Found) {
            return plan.kind == Plan::Kind::Impossible ? "impossible\n" : "unknown\n";
        }
        return fmt::format("cost {}\n{}", plan.cost, scenarioOfPlan(program, plan.play, goal));
    }

private slots:
    void cases_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; index < std::ssize(m_cases); ++index) {
            QTest::newRow(m_cases[index].title.c_str()) << index;
        }
    }

    void cases() {
        QFETCH(int, index);
        const QTemporaryDir folder;
        const Shared program = programAt(m_cases[index].writeInto(folder));
        Verification result;
        QVERIFY(!m_cases[index].sections.empty());
        for (const auto& [heading, text] : m_cases[index].sections) {
            if (heading.starts_with("verify ")) {
                result = verifyChart(program, m_small,
                                     {.wantsGuardGaps = text.find("guard-gap") != std::string::npos});
                compareFindings(result, text);
                QCOMPARE("verify " + std::string(wordFor(result.verdict)), heading);
                QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
            } else if (heading == "way") {
                QVERIFY(!result.findings.empty());
                QCOMPARE(result.findings.front().scenario.c_str(), text.c_str());
            } else if (heading == "way to the broken rule") {
                const auto broken = std::ranges::find(result.findings, FindingCode::Rule, &Finding::code);
                QVERIFY(broken != result.findings.end());
                QCOMPARE(broken->scenario.c_str(), text.c_str());
            } else if (!heading.starts_with("file ")) {
                QCOMPARE(planText(program, heading.substr(std::size("plan"))).c_str(), text.c_str());
            }
        }
    }

    void flawedChartsAreViolatedByAShortestWay() {
        for (const auto& [name, calls] : {std::pair("chop-wood", 4), {"mob", 3}, {"quest-giver", 1}}) {
            const Shared program =
                programAt(sourcePath(fmt::format("resources/manual/flawed/{}.fsm.json", name)));
            const Verification result = verifyChart(program);
            QCOMPARE(result.verdict, Proof::Violated);
            QCOMPARE(result.rules, (std::vector{Proof::Violated, Proof::Proven}));
            QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
            QCOMPARE(replayed(program, result.findings.front().scenario).calls, calls);
            // The test fails on the flawed chart, and passes on the mended one.
            const auto broken = std::ranges::find(result.findings, FindingCode::Rule, &Finding::code);
            QCOMPARE(replayed(program, broken->test).failures.size(), 1);
            QCOMPARE(replayed(exampleProgram(name), broken->test).failures, std::vector<std::string>());
        }
    }

    void examplesAreProvenAndCovered() {
        for (const char* name : {"chop-wood", "quest-giver", "mob", "fishing", "turns", "raft", "guard",
                                 "boss", "antenna", "shopkeeper"}) {
            const Shared program = exampleProgram(name);
            const Verification result = verifyChart(program, {}, {.wantsCover = true});
            QVERIFY2(result.verdict == Proof::Proven, name);
            Coverage coverage(program->definition());
            for (const std::string& scenario : result.cover) {
                const Replayed run = replayed(program, scenario);
                QVERIFY2(run.failures.empty() && run.faults.empty(), scenario.c_str());
                coverage.add(run.coverage);
            }
            QCOMPARE(coverage.shareOfTransitions().covered, coverage.shareOfTransitions().total);
            QVERIFY2(result.cover.size() <= 4, name);
        }
    }

    void plansFromARunningMachine() {
        const Shared raft = exampleProgram("raft");
        const Node afloat = *goalNamed(raft->definition(), "Afloat");
        Machine machine(raft);
        QCOMPARE(findPlan(machine, afloat).cost, 12);
        machine.start({{"logs", 3}});
        machine.send("walk");
        const Plan plan = findPlan(machine, afloat);
        QCOMPARE(plan.cost, 8);
        QVERIFY(machine.isActive("Forest"));
        for (const PlayStep& step : plan.play.steps) {
            performStep(machine, step);
        }
        QCOMPARE(machine.status(), Status::Success);
        QCOMPARE(findPlan(machine, *goalNamed(raft->definition(), "Beach")).kind, Plan::Kind::Impossible);
        QVERIFY(!goalNamed(raft->definition(), "Nowhere"));
    }

    void aGameFollowsAPlanFromWhereItsMachineIs() {
        const Shared program = programOf(
            "`variables`: [{`name`: `gold`, `value`: 0, `min`: 0, `max`: 9}], `guards`: [{`name`: `rich`, "
            "`is`: `gold == 9`}],"
            "`events`: [{`name`: `earn`, `params`: [{`name`: `coins`, `type`: `int`, `min`: 1, `max`: 5}]}],"
            "`states`: [{`name`: `Asleep`}, {`name`: `Awake`}], `transitions`: [{`from`: `Asleep`, `after`: "
            "500, `to`: `Awake`},"
            "{`from`: `Awake`, `on`: `earn`, `do`: `gold += event.coins`}]");
        const std::unique_ptr<GameMachine> game = std::move(*GameMachine::create(program));
        game->start({{"gold", 4}});
        game->advance(200);
        const Plan plan = findPlan(game->machine(), *goalNamed(program->definition(), "rich"));
        QCOMPARE(plan.play.steps.size(), 2);
        int changesHeard = 0;
        game->subscribe([&](GameMachine&) { ++changesHeard; });
        for (const PlayStep& step : plan.play.steps) {
            performStep(*game, step);
        }
        QCOMPARE(game->get("gold")->asInt(), 9);
        QCOMPARE(game->now(), 500);
        QCOMPARE(changesHeard, 2);
    }

    void aGamePlansWithItsTasksAndCooldownsAndLeavesItsInputsAlone() {
        Machine machine(programOf(
            "`variables`: [{`name`: `hurt`, `type`: `bool`, `input`: true}], `events`: [`a`], `host`: "
            "[{`name`: `walk`, `task`: true}],"
            "`states`: [{`name`: `A`}, {`name`: `B`, `task`: `walk()`}, {`name`: `C`}, {`name`: `Down`}], "
            "`transitions`: ["
            "{`from`: `A`, `on`: `a`, `cooldown`: 900, `to`: `B`}, {`from`: `B`, `on`: `@failed`, `to`: `A`},"
            "{`from`: `B`, `on`: `@done`, `if`: `elapsed(B) >= 50`, `to`: `C`}, {`from`: `C`, `if`: `hurt`, "
            "`to`: `Down`}]"));
        machine.start();
        machine.send("a");
        machine.advance(200);
        machine.finishTask(machine.ongoing().tasks.at(0).id, false);
        const Definition& definition = machine.program().definition();
        const Plan down = findPlan(machine, *goalNamed(definition, "Down"));
        QCOMPARE(down.kind, Plan::Kind::Unknown);
        VERIFY_CONTAINS(down.reasons.at(0), "unless the game sets an input, such as 'hurt'");
        for (const PlayStep& step : findPlan(machine, *goalNamed(definition, "C")).play.steps) {
            performStep(machine, step);
        }
        QVERIFY(machine.isActive("C"));
        QCOMPARE(machine.now(), 950);
    }

    void theCoverTakesWhatOnlyAVariantCan() {
        const Shared program = programOf("`constants`: [{`name`: `brave`, `value`: false}], `variants`: "
                                         "[{`name`: `hero`, `values`: {`brave`: true}}], `events`: [`a`],"
                                         "`states`: [{`name`: `A`}], `transitions`: [{`from`: `A`, `on`: "
                                         "`a`, `if`: `brave`}, {`from`: `A`, `on`: `a`}]");
        const Verification result = verifyChart(program, {}, {.wantsCover = true});
        QVERIFY(result.findings.empty() && result.uncovered.empty());
        QCOMPARE(result.cover.size(), 2);
        QVERIFY(result.cover[1].starts_with("variant hero\n"));
        QCOMPARE(replayed(program, result.cover[1]).coverage.transitions, (std::vector{true, false}));
    }

    void aPlanCanEnterAStateThatIsLeftAtOnce() {
        const Shared program =
            programOf("`events`: [`a`, `b`], `states`: [{`name`: `A`}, {`name`: `Pick`, `kind`: `choice`}],"
                      "`transitions`: [{`from`: `A`, `on`: `a`, `to`: `Pick`, `cost`: 5}, {`from`: `A`, "
                      "`on`: `b`, `to`: `Pick`, `cost`: 2},"
                      "{`from`: `Pick`, `to`: `A`}]");
        const Node pick = *goalNamed(program->definition(), "Pick");
        QCOMPARE(findPlan(Machine(program), pick).kind, Plan::Kind::Impossible);
        const Plan plan = findPlanToEnter(Machine(program), pick.index);
        QCOMPARE(plan.cost, 3);
        QCOMPARE(plan.play.steps.back().event, "b");
    }

    void aMachineWithTooManyTimersGetsNoVerdict() {
        Machine machine(programOf(
            "`events`: [`a`, `b`], `states`: [{`name`: `A`}, {`name`: `B`}], `transitions`: ["
            "{`from`: `A`, `on`: `a`, `do`: `send b after 1s`}, {`from`: `A`, `on`: `b`, `to`: `B`}]"));
        machine.start();
        for (int count = 0; count < 70; ++count) {
            machine.send("a");
        }
        const Plan plan = findPlan(machine, *goalNamed(machine.program().definition(), "B"));
        QCOMPARE(plan.kind, Plan::Kind::Unknown);
        VERIFY_CONTAINS(plan.reasons.at(0), "too many timers");
    }

    void aRuleAboutNoEventIsNotProven() {
        Definition edited = exampleProgram("quest-giver")->definition();
        edited.rules[0].event = "gone";
        const Verification result = verifyChart(std::make_shared<const Program>(edited));
        QCOMPARE(result.verdict, Proof::Unproven);
        QCOMPARE(result.rules[0], Proof::Unproven);
    }

    void aPlanKeepsTimersHistoriesAndStacks() {
        Machine guard(exampleProgram("guard"));
        guard.start();
        guard.advance(13'000);
        const Definition& definition = guard.program().definition();
        const Plan toGate = findPlan(guard, *goalNamed(definition, "Gate"));
        QCOMPARE(toGate.play.steps.size(), 1);
        QCOMPARE(toGate.play.steps[0].milliseconds, 7000);
        guard.send("noise");
        guard.send("greeted");
        // Back to Search, and by its timer to where the history says.
        QCOMPARE(findPlan(guard, *goalNamed(definition, "Wall")).cost, 2);
        QCOMPARE(findPlan(guard, *goalNamed(definition, "Gate")).cost, 3);
    }

    void tooLowALimitProvesNothingAndFindsNothing() {
        const Shared program = exampleProgram("quest-giver");
        QCOMPARE(verifyChart(program, {.states = 60}).verdict, Proof::Proven);
        const Verification cut = verifyChart(program, {.states = 5});
        QCOMPARE(cut.verdict, Proof::Unproven);
        VERIFY_CONTAINS(cut.reasons.at(0), "limit of 5 states");
        QVERIFY(cut.findings.empty());
    }

    void everyLimitEndsASearch() {
        const std::int64_t many = 2'000'000'000;
        const std::pair<SearchLimits, std::string> limits[] = {
            {{.states = many, .seconds = 0.02}, "limit of time"},
            {{.states = many, .bytes = 1 << 20}, "memory"},
            {{.states = many, .mayGoOn = [](std::int64_t) { return false; }}, "cancelled"}};
        for (const auto& [limit, reason] : limits) {
            const Verification result = verifyChart(endlessCounter(), limit);
            QCOMPARE(result.verdict, Proof::Unproven);
            QCOMPARE(result.rules, std::vector{Proof::Unproven});
            VERIFY_CONTAINS(join(result.reasons, "\n"), reason);
            const Shared program = endlessCounter();
            const Plan plan = findPlan(Machine(program), *compileGoal(program->definition(), "n < 0"), limit);
            QCOMPARE(plan.kind, Plan::Kind::Unknown);
            VERIFY_CONTAINS(plan.reasons.at(0), reason);
        }
    }
};

STATEWICK_SUITE(VerifierTest)
#include "verifier_test.moc"
