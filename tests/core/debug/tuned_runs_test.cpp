#include "core/check/machine_file.h"
#include "core/debug/autoplayer.h"
#include "core/debug/chart_tests.h"
#include "core/debug/enabled_set.h"
#include "core/debug/recording.h"
#include "core/scenario/tasks.h"
#include "tests/core/debug/lively_chart.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// The debugger on charts with variants, tasks, cooldowns and enums.
class TunedRunsTest : public QObject {
    Q_OBJECT

    static inline const std::string porter =
        "`enums`: [{`name`: `Gait`, `values`: [`walk`, `run`]}], `constants`: [{`name`: `load`, `value`: 1}],"
        "`variants`: [{`name`: `strong`, `values`: {`load`: 5}}], `events`: [`lift`],"
        "`variables`: [{`name`: `n`, `type`: `int`}, {`name`: `gait`, `type`: `Gait`, `input`: true}],"
        "`host`: [{`name`: `go`, `task`: true, `params`: [{`name`: `how`, `type`: `Gait`}]}, {`name`: "
        "`pace`, `returns`: `Gait`},"
        "{`name`: `nap`, `task`: true, `canFail`: false}],"
        "`states`: [{`name`: `Go`, `id`: `go`, `task`: `go(gait)`}, {`name`: `Nap`, `id`: `nap`, `task`: "
        "`nap()`}],"
        "`transitions`: [{`id`: `lift`, `from`: [`Go`, `Nap`], `on`: `lift`, `cooldown`: `2s`, `do`: `n += "
        "load`},"
        "{`id`: `tired`, `from`: `Go`, `on`: `@done`, `if`: `pace == Gait.walk`, `to`: `Nap`},"
        "{`id`: `retry`, `from`: `Go`, `on`: `@failed`, `to`: `Go`}, {`id`: `wake`, `from`: `Nap`, `on`: "
        "`@done`, `to`: `Go`},"
        "{`id`: `never`, `from`: `Nap`, `on`: `@failed`, `to`: `Go`}]";

    static std::string whyNot(const Simulation& simulation, const std::string& id) {
        return whyNotTaken(simulation, id, [](int) { return std::vector<Value>(); });
    }

    static ScenarioOutcome outcomeOf(const std::string& scenario) {
        return runChartTests(programOf(porter), {{"test", scenario}}, [] { return false; }).scenarios.front();
    }

    static void startStrong(DebugSession& session) {
        for (const Input& input : {Input::variant("strong"), Input::start(), Input::wait(700)}) {
            session.perform(input);
        }
    }

private slots:
    void anAlarmInWhichNothingHappensHasNoRow() {
        const Transcript transcript = play(
            programOf(
                "`variables`: [{`name`: `ok`, `type`: `bool`}], `states`: [{`name`: `A`}, {`name`: `B`}],"
                "`transitions`: [{`from`: `A`, `if`: `elapsed(A) >= 1s and ok`, `to`: `B`}]")
                ->definition(),
            "wait 2s");
        QCOMPARE(transcript.log, "   0.000s  start: in A\n             enter A\n");
    }

    void aTimerOfTheSameInstantSaysThatTheCooldownHasEnded() {
        const Transcript transcript = play(
            programOf(
                "`states`: [{`name`: `A`}], `transitions`: [{`from`: `A`, `every`: `1s`, `cooldown`: `1s`}]")
                ->definition(),
            "wait 2s");
        QVERIFY2(transcript.log.ends_with(
                     "   2.000s  every 1s: A (stays)\n             the cooldown of A (stays) ends\n"
                     "             take A (stays)\n             A (stays) is off for 1.000s\n"),
                 transcript.log.c_str());
    }

    void cooldownsAndOutcomesSayWhyNot() {
        Simulation simulation(programOf(porter));
        simulation.start();
        QCOMPARE(enabledSetOf(simulation, [](int) { return std::vector<Value>(); }).transitions.size(),
                 std::size_t{3});
        QCOMPARE(whyNot(simulation, "tired"), "");
        simulation.send("lift");
        simulation.apply(Input::wait(500));
        simulation.apply(Input::finishTask("go", true));
        QCOMPARE(whyNot(simulation, "lift"), "Not now: its cooldown has 1.500s left.");
        QCOMPARE(whyNot(simulation, "never"), "Its task cannot fail.");
        simulation.apply(Input::finishTask("nap", true));
        simulation.apply(Input::stub("pace", "run"));
        QCOMPARE(whyNot(simulation, "tired"), "Not now: 'pace == Gait.walk' is false (pace = Gait.run).");
        simulation.apply(Input::finishTask("go", true));
        QCOMPARE(whyNot(simulation, "retry"),
                 "Its task is over, and starts again only when its state is entered.");
    }

    void aTunedNumberReachesTheRunWhichKeepsItsVariantTasksAndClocks() {
        DebugSession session(programOf(porter));
        startStrong(session);
        QCOMPARE(session.journal().entries().size(), std::size_t{1});
        session.setProgram(programOf(replaced(porter, "{`load`: 5}", "{`load`: 8}")));
        QCOMPARE(rowTexts(session.journal()).back(),
                 "   0.700s  chart edited: in Go\n             load: 5 → 8\n");
        QCOMPARE(*Watch("elapsed(Go)").textIn(session.simulation()), "700");
        QCOMPARE(*Watch("gait").textIn(session.simulation()), "Gait.walk");
        session.perform(Input::send("lift"));
        session.perform(Input::finishTask("go", true));
        QCOMPARE(session.simulation().machine().get("n"), Value(8));
        QVERIFY(session.simulation().machine().isActive("Nap"));

        session.setProgram(programOf(replaced(porter, "`nap()`", "`go(Gait.run)`")));
        VERIFY_CONTAINS(rowTexts(session.journal()).back(), "cancel nap\n             start go(Gait.run)\n");
    }

    void aVariantThatIsGoneIsSaidAndComesBackWithAnUndo() {
        DebugSession session(programOf(porter));
        startStrong(session);
        session.setProgram(programOf(replaced(porter, "strong", "mighty")));
        VERIFY_CONTAINS(rowTexts(session.journal()).back(),
                        "the variant 'strong' is gone, so the chart's own values hold");
        QCOMPARE(play(session.program()->definition(), recordScenario(session, "x")).departures,
                 std::vector<std::string>{});
        session.setProgram(programOf(porter));
        QCOMPARE(session.simulation().machine().program().variantName(), "strong");
    }

    void anAnswerWhoseValueIsGoneIsDropped() {
        DebugSession session(programOf(porter));
        startStrong(session);
        session.perform(Input::stub("pace", "run"));
        session.setProgram(programOf(replaced(porter, "`run`", "`trot`")));
        VERIFY_CONTAINS(rowTexts(session.journal()).back(), "the answer to 'pace' was dropped");
        QVERIFY(!session.perform(Input::finishTask("go", true)));
    }

    void aBreakpointCanAskForAnyElapsedAndForAnEnum() {
        DebugSession session(programOf(porter));
        session.setBreakpoints({{Breakpoint::Kind::Condition, "elapsed(Go) > 1s && gait == Gait.walk"}});
        startStrong(session);
        QCOMPARE(session.pauseReason(), "");
        session.perform(Input::wait(301));
        VERIFY_CONTAINS(session.pauseReason(), "became true");
    }

    void aRecordingSpellsEveryNewWord() {
        DebugSession session(programOf(porter));
        startStrong(session);
        session.perform(Input::set("gait", "run"));
        session.perform(inputToFinish(session.simulation().machine(), 0, false));
        session.perform(inputToFinish(session.simulation().machine(), 0, true));
        QCOMPARE(recordScenario(session, "x"), "chart x\nvariant strong\nexpect called go(Gait.walk)\nexpect "
                                               "in(Go)\nwait 700ms\nset gait = Gait.run\n"
                                               "fail go\nexpect accepted\nexpect called go(Gait.run)\nfinish "
                                               "go\nexpect accepted\nexpect called nap()\nexpect in(Nap)\n");
    }

    void theLocalsOfACopyAreRecordedWhateverItsStateIsCalled() {
        const QTemporaryDir folder;
        writeScratch(folder, "strike.fsm.json", bytesOf(example("strike").path));
        const std::string path =
            writeScratch(folder, "two.fsm.json",
                         withQuotes("{`statewick`: 2, `kind`: `parallel`, `states`: ["
                                    "{`name`: `Jab`, `chart`: `strike.fsm.json`}, {`name`: `Low kick`, "
                                    "`chart`: `strike.fsm.json`}]}"));
        const Definition definition = loadMachineFile(path)->definition.value_or(Definition());
        DebugSession session(std::make_shared<Program>(definition));
        for (const Input& input : {Input::start(), Input::set("Low kick.swings", 4), Input::wait(600)}) {
            session.perform(input);
        }
        const std::string scenario = recordScenario(session, "x");
        VERIFY_CONTAINS(scenario, "Jab.swings == 1");
        const Transcript transcript = play(definition, scenario);
        QCOMPARE(transcript.departures, std::vector<std::string>{});
        VERIFY_CONTAINS(transcript.printed.back(), "\"Low kick.swings\":5");
    }

    void acceptSpellsEnumsAndKnowsTasks() {
        const std::string scenario =
            "setup gait = Gait.run\nfail go\nexpect refused\nexpect called go(Gait.walk)\n"
            "expect gait == Gait.walk\nexpect Gait.walk == gait";
        const std::string accepted = withLinesAmended(scenario, outcomeOf(scenario));
        QCOMPARE(accepted, "setup gait = Gait.run\nfail go\nexpect accepted\nexpect called go(Gait.run)\n"
                           "expect gait == Gait.run\nexpect Gait.run == gait");
        QVERIFY(outcomeOf(accepted).failures.empty());
    }

    void aScenarioWarnsAndPassesButATypedValueDoesNotWarn() {
        const ScenarioOutcome outcome = outcomeOf("set gait = Gait.run\nset n = 3");
        QVERIFY(outcome.failures.empty());
        QCOMPARE(outcome.warnings.size(), std::size_t{1});
        QCOMPARE(outcome.warnings.front().position.line, 2);
        Simulation simulation(programOf(porter));
        simulation.start();
        QVERIFY(simulation.apply(Input::set("n", 3)).warnings.empty());
    }

    void autoplayTriesEveryOutcomeAndValueThatAGameMayGive() {
        std::string log;
        Simulation simulation(programOf(porter), [&](const LogRow& row) { log += formatRow(row); });
        simulation.setHearsWarnings(true);
        simulation.start();
        Autoplayer player(1);
        for (int round = 0; round < 4000; ++round) {
            const Simulation::Report report = simulation.apply(player.next(simulation));
            QCOMPARE(report.faults, std::vector<std::string>{});
            QCOMPARE(report.warnings, std::vector<std::string>{});
            // An outcome that nothing takes would leave it in Go for good.
            if (simulation.machine().ongoing().tasks.empty()) {
                simulation.apply(Input::jump("go"));
            }
        }
        for (const char* part : {"go succeeded", "go failed", "nap succeeded", "gait: Gait.walk → Gait.run",
                                 "pace now answers Gait.run"}) {
            QVERIFY2(log.find(part) != std::string::npos, part);
        }
        QCOMPARE(simulation.coverage().shareOfTransitions().covered, 5);
    }
};

STATEWICK_SUITE(TunedRunsTest)
#include "tuned_runs_test.moc"
