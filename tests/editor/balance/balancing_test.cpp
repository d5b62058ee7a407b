#include "editor/balance/shaded_chart.h"
#include "editor/balance/sweep_plot.h"
#include "editor/painting/chart_scene.h"
#include "tests/editor/balance/balance_rig.h"
#include "tests/support/suite.h"

#include <QClipboard>
#include <QMessageBox>

using namespace statewick;
using namespace statewick::test;

class BalancingTest : public QObject {
    Q_OBJECT

    static const Machine& gameOf(BalanceRig& rig) {
        return *rig.window().current().simulator().standInOfRun()->game();
    }

private slots:
    void aBarAndAnOutlierOpenTheirVeryRuns() {
        BalanceRig rig;
        rig.openDuel();
        rig.awaitResults();
        rig.choose("Measure", "playerLeft");
        rig.awaitResults();
        const HistogramGrid& grid = rig.tab().page()->histograms();
        for (const bool wantsOutlier : {false, true}) {
            rig.window().showTab(rig.tab());
            rig.awaitResults();
            const std::vector<HistogramGrid::Target> targets = grid.targetsOf(4);
            const HistogramGrid::Target target = wantsOutlier ? targets.back() : targets.front();
            QCOMPARE(target.bin < 0, wantsOutlier);
            rig.clickTarget(target);
            const auto counted = [&](int measure) {
                return rig.live().runs()->valuesOf(4, measure, 300)[target.run];
            };
            // The sweep's value outlasts the chart's check.
            rig.window().current().check().checkNow(rig.window());
            QCOMPARE(rig.machine().program().constant("power")->values.front(), Value(5));
            QCOMPARE(rig.machine().program().variantName(), "captain");
            QCOMPARE(static_cast<double>(rig.machine().now()), counted(0));
            QCOMPARE(rig.machine().isActive("Flee"), counted(1) == 1);
            QCOMPARE(gameOf(rig).get("playerHealth").value_or(-1).asFloat(), counted(2));
            QVERIFY(rig.showsText(QString("Run %1 of captain, power 5").arg(target.run + 1)));
        }
        const auto ended = std::pair(rig.machine().now(), gameOf(rig).get("playerHealth"));
        rig.press("Restart");
        rig.window().current().simulator().perform(Input::wait(ended.first));
        QVERIFY(gameOf(rig).get("playerHealth") == ended.second);
    }

    void theOtherViewsShowTheSameResults() {
        BalanceRig rig;
        rig.openDuel();
        rig.awaitResults();
        rig.clickTab("Views of the results", 1);
        const std::vector<std::vector<SweepPlot::Dot>> lines = rig.tab().page()->plot().lines();
        QCOMPARE(lines.size(), 2);
        QCOMPARE(lines[1].size(), 3);
        // A stronger captain wins sooner, and the axis rises to the top.
        QVERIFY(lines[1][0].index == 3 && lines[1][0].mean.y() < lines[1][2].mean.y());
        QVERIFY(lines[1][0].highY < lines[1][0].mean.y() && lines[1][0].mean.y() < lines[1][0].lowY);

        rig.clickTab("Views of the results", 2);
        rig.choose("Case", "captain, power 8");
        const auto& heat = rig.tab().page()->chart().canvas()->chartScene().emphasis().marks.heat;
        const Chart sentry = example("sentry").chart;
        QVERIFY(heat.at(idOf(sentry, "Heavy")).level > heat.at(idOf(sentry, "Jab")).level);
        QVERIFY(!heat.contains(idOf(sentry, "Blocked")) && !heat.contains((*sentry.transitions)[0]->id));
        QCOMPARE(heat.at((*sentry.transitions)[3]->id).text, "1×");

        rig.clickTab("Views of the results", 3);
        QVERIFY(rig.rowsOf("Results").back().startsWith("captain, power 8 | 5."));
        rig.press("Copy all results, for a spreadsheet");
        QVERIFY(QGuiApplication::clipboard()->text().contains("\ncaptain\t8\t300\t0\t0\t"));
    }

    void aNumberInTheTuningTableRunsItAgain() {
        BalanceRig rig;
        rig.openDuel();
        rig.awaitResults();
        const double before = rig.results().cases[0].summaries[0].mean;
        rig.shortcut(Qt::Key_0, Qt::AltModifier);
        rig.press("Open the chart, to tune it here");
        QCOMPARE(rig.window().currentFile(), &rig.tab());
        rig.tune(0, 1, "99");
        rig.awaitResults();
        QVERIFY(rig.results().cases[0].summaries[0].mean < before / 2);

        rig.window().switchTab(1);
        rig.withMessage([&] { rig.shortcut(Qt::Key_W); }, QMessageBox::Discard);
        rig.awaitResults();
        QCOMPARE(rig.results().cases[0].summaries[0].mean, before);
    }

    void itFillsInWhileItRunsAndCanBeCancelled() {
        BalanceRig rig;
        rig.openDuel("2000000");
        QVERIFY(QTest::qWaitFor([&] { return rig.results().plan && rig.results().cases.back().runs > 0; },
                                300'000));
        QVERIFY(rig.live().isPlaying() && !rig.tab().page()->histograms().targetsOf(5).empty());
        rig.press("Cancel");
        rig.awaitResults();
        QVERIFY(rig.results().cases[0].runs < 2'000'000 && rig.showsText("Cancelled after"));
        rig.press("Run again");
        QVERIFY(rig.live().isPlaying());
        rig.shortcut(Qt::Key_W);
        QCOMPARE(rig.window().fileCount(), 0);
    }

    void oneIsSetUpInTheFormFromNothing() {
        BalanceRig rig;
        QVERIFY(QFile::remove(rig.scratchPath("duel.balance.json")));
        rig.window().openFile(rig.scratchPath("sentry.fsm.json"));
        rig.balanceCurrent();
        rig.awaitResults();
        QVERIFY(rig.showsText("'seesPlayer' has no partner, so it answers false") &&
                rig.showsText("nothing ends the task 'walkTo'"));
        QVERIFY(
            rig.rowsOf("Faults and unfinished runs").front().startsWith("1,000 of 1,000 runs had not ended"));
        rig.fill("Time limit", "5s");
        rig.press("Make one from the game calls");
        QCOMPARE(rig.document().title(), "sentry-game.fsm.json");
        rig.window().showTab(rig.tab());
        rig.fill("walkTo takes", "2s");
        rig.fill("A run ends when", "post == 2");
        rig.press("Add a measure");
        rig.fill("Name of measure 1", "left");
        rig.fill("Its value at the end", "game.health");
        rig.addChip("Variants, side by side", "rookie");
        rig.awaitResults();
        rig.press("Sweep a constant…");
        rig.pick("fleeB");
        rig.fill("Sweep fleeBelow", "1s, 7");
        rig.awaitResults();
        QVERIFY(!rig.showsText("has no partner") && !rig.find("Faults and unfinished runs"));
        QCOMPARE(rig.results().cases.at(1).summaries[0].mean, 4000);
        QVERIFY(rig.withFileDialog([&] { rig.shortcut(Qt::Key_S); }, rig.scratchPath("walk.balance.json")));
        QCOMPARE(toText(readBalanceFile(rig.scratchPath("walk.balance.json").toStdString())->json),
                 withQuotes("{`statewickBalance`:1,`chart`:`sentry.fsm.json`,`game`:`sentry-game.fsm.json`,`"
                            "tasks`:{`walkTo`:{`takes`:`2s`}},"
                            "`until`:`post == "
                            "2`,`limit`:`5s`,`variants`:[`rookie`],`sweep`:{`fleeBelow`:[1000,7]},`measures`:"
                            "{`left`:`game.health`}}"));
    }

    void anErrorKeepsTheLastResultsAndAFaultOpensItsRun() {
        BalanceRig rig;
        rig.openDuel("20");
        rig.awaitResults();
        rig.tab().document().apply(
            {}, withBalanceEntry(rig.tab().document().file(), "sweep", "power", Json::Array(501, Json(1))));
        rig.awaitResults();
        QVERIFY(rig.showsText("make 1,002 cases, and the limit is 1,000") &&
                rig.showsText("There are errors."));
        QCOMPARE(rig.results().cases.size(), 6);
        rig.shortcut(Qt::Key_Z);
        rig.writeJson("duellist.fsm.json",
                      replaced(bytesOf(sourcePath("resources/examples/duellist.fsm.json")), "random(5, 20)",
                               "20 / random(0, 4)"));
        QVERIFY(QTest::qWaitFor(
            [&] { return rig.live().isSettled() && rig.find("Faults and unfinished runs"); }, 60'000));
        rig.clickRow("Faults and unfinished runs", "had this: in the stand-in:");
        QVERIFY(QTest::qWaitFor([&] { return rig.window().currentFile() != &rig.tab(); }, 60'000));
        QVERIFY(!rig.rowsOf("Event log").filter("in the stand-in").isEmpty());
    }

    void aRunOfAWorldOpensInTheWorldsTab() {
        BalanceRig rig;
        rig.openWorld("meadow");
        rig.balanceCurrent();
        rig.tab().document().apply(
            {}, withBalanceEntry(rig.tab().document().file(), "sweep", "energy", Json::Array{3}));
        rig.fill("For each case", "5");
        rig.fill("A run ends when", "count(creature) == 0");
        rig.awaitResults();
        rig.clickTarget(rig.tab().page()->histograms().targetsOf(0).front());
        rig.stage().check.checkNow(rig.window());
        QCOMPARE(static_cast<double>(rig.run().session().now()), rig.results().cases[0].summaries[0].mean);
        QVERIFY(rig.run().session().isAtEnd() && rig.showsText("Run 1 of energy 3"));
    }

    void theSimulatorTakesAStandInForItsAnswers() {
        BalanceRig rig;
        rig.window().openFile(rig.scratchPath("sentry.fsm.json"));
        rig.pressToolButton("simulate");
        QVERIFY(rig.find("seesPlayer"));
        QVERIFY(rig.withFileDialog([&] { rig.press("Choose a chart to play the game's part"); },
                                   rig.scratchPath("duellist.fsm.json")));
        QVERIFY(rig.machine().isActive("Fight") && !rig.find("seesPlayer") &&
                rig.showsText("'say' has no partner"));
        rig.press("Skip to the next timer");
        QVERIFY(rig.showsText("playerHealth = 95"));
        for (int steps = 0; steps < 10 && rig.machine().now() > 0; ++steps) {
            rig.shortcut(Qt::Key_F11, Qt::ShiftModifier);
        }
        QVERIFY(rig.showsText("playerHealth = 100"));
        QVERIFY(rig.withMessage([&] { rig.shortcut(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier); },
                                QMessageBox::Ok)
                    .contains("has no stand-in"));

        rig.press("Start again without the stand-in");
        QVERIFY(rig.machine().isActive("Patrol") && rig.find("seesPlayer"));
        rig.press("Make a skeleton from this chart's game calls");
        QCOMPARE(rig.document().title(), "sentry-game.fsm.json");
        Chart edited = rig.chart();
        edited.editDeclared(DeclarationKind::Variable).front().value = true;
        rig.document().apply({}, edited);
        rig.window().switchTab(-1);
        rig.press("Restart");
        QVERIFY(rig.machine().isActive("Fight"));
    }

    void aWorldHasTheTestsTabAndAutoplayOfAChart() {
        BalanceRig rig;
        rig.writeJson("late.scenario", "chart combat.world.json\nwait 1s\nhero: expect hp == 1\n");
        rig.openWorld("combat");
        rig.shortcut(Qt::Key_8, Qt::AltModifier);
        QVERIFY(QTest::qWaitFor([&] { return rig.showsText("0 passed, 1 failed. They cover"); }, 60'000));
        rig.press("Show coverage on the canvas");
        QVERIFY(rig.page().showsChart() &&
                !rig.page().chart().canvas()->chartScene().emphasis().marks.coverage.empty());
        rig.press("Open the scenario in the debugger");
        QVERIFY(rig.run().isOn() && rig.showsText("Failed at line 3"));
        rig.choose("Speed", "20");
        rig.press("Autoplay");
        const auto hasPlayed = [&] {
            return std::ranges::count(rig.run().session().inputsToCursor(), Input::Kind::Send, &Input::kind) >
                   3;
        };
        QVERIFY(QTest::qWaitFor(hasPlayed, 60'000));
    }
};

STATEWICK_SUITE(BalancingTest)
#include "balancing_test.moc"
