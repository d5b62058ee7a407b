#include "editor/debugger/log_view.h"
#include "editor/debugger/timeline_view.h"
#include "editor/theme/theme.h"
#include "tests/editor/debugger/debugger_rig.h"
#include "tests/support/suite.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QDir>
#include <QMessageBox>

using namespace statewick;
using namespace statewick::test;

class ReportsTest : public QObject {
    Q_OBJECT

private slots:
    void theLogNamesTheGuardThatFailedAndItsValues() {
        DebuggerRig mob;
        mob.cornerTheMob();
        mob.press("Send TAKE_TURN");
        QCOMPARE(mob.log().back(),
                 "0.000s | TAKE_TURN | ignored in AGGRO: 'hasApForAttack' is false (ap = 1, attackCost = 2); "
                 "'heroInAttackRange' is true");
        mob.clickRow("Event log", "ignored in AGGRO", true);
        QCOMPARE(mob.log().mid(6),
                 (QStringList{" |  | 'hasApForAttack' is false, because 'ap >= attackCost' "
                              "is false (ap = 1, attackCost = 2), so AGGRO → ATTACK is not taken",
                              " |  | 'heroInAttackRange' is true, so AGGRO (stays) is not taken"}));
        mob.clickRow("Event log", "because");
        QVERIFY(mob.document().selection() == std::vector{Element::transition(mob.transitionId(4))});
    }

    void aRowOpensToAllThatHappenedInOrder() {
        DebuggerRig mob;
        auto& view = dynamic_cast<LogView&>(mob.control("Event log"));
        const QAbstractItemModelTester tester(view.model(),
                                              QAbstractItemModelTester::FailureReportingMode::QtTest);
        mob.cornerTheMob();
        click(view.viewport(), {8, view.rowViewportPosition(2) + 8});
        QVERIFY(mob.simulator().session().isAtEnd());
        QCOMPARE(mob.log().mid(3, 7).replaceInStrings(" |  | ", ""),
                 (QStringList{"take READY → AGGRO", "exit IDLE/READY", "exit IDLE", "do move()",
                              "call moveTowardHero()", "ap: 3 → 2", "enter AGGRO"}));
        QCOMPARE(mob.log()[10], " |  | overrides READY → AGGRO");
        mob.clickRow("Event log", "start");
        mob.press("Send REGEN_AP");
        QCOMPARE(mob.log().size(), 2);
    }

    void theLogFiltersSearchesCopiesAndSaves() {
        DebuggerRig mob;
        mob.press("Send TAKE_TURN");
        mob.cornerTheMob();
        mob.choose("Rows to show", "Ignored");
        QCOMPARE(mob.log().size(), 1);
        mob.press("Send TAKE_TURN");
        QCOMPARE(mob.log().size(), 2);
        mob.choose("Rows to show", "All");
        mob.fill("Search the log", "EXIT idle");
        QCOMPARE(mob.log().size(), 1);

        const QString path = mob.scratchPath("run.log");
        QVERIFY(mob.withFileDialog([&] { mob.press("Save the log"); }, path));
        const std::string saved = bytesOf(path.toStdString());
        QVERIFY(saved.starts_with("   0.000s  TAKE_TURN: READY → AGGRO\n"));
        VERIFY_CONTAINS(saved, "ap: 3 → 2");
        mob.fill("Search the log", "");
        mob.clickRow("Event log", "READY → AGGRO");
        mob.shortcut(Qt::Key_C);
        QCOMPARE(QGuiApplication::clipboard()->text().toStdString(), saved);
    }

    void theLogKeepsOnlyItsNewestRowsAndTheyStillRewind() {
        DebuggerRig mob;
        const auto most = static_cast<int>(Journal::Limits().rows);
        std::vector<Input> inputs;
        inputs.reserve(most);
        for (int round = 0; round < most / 2 + 100; ++round) {
            inputs.push_back(Input::set("ap", round % 3));
        }
        mob.simulator().perform(inputs);
        mob.simulator().perform(inputs);
        auto& view = dynamic_cast<LogView&>(mob.control("Event log"));
        QCOMPARE(view.model()->rowCount(), most);
        view.scrollToTop();
        click(view.viewport(), {200, 8});
        QCOMPARE(mob.valueOf("ap"), 200 % 3);
    }

    void repeatsShareALineThatCanBeRewoundIntoAndSearched() {
        DebuggerRig rig;
        rig.shortcut(Qt::Key_W);
        rig.openChart("`tickEvery`: 100, `variables`: [{`name`: `n`, `value`: 0}],"
                      "`states`: [{`name`: `A`, `tick`: `n += 1`}]");
        rig.pressToolButton("simulate");
        auto& view = dynamic_cast<LogView&>(rig.control("Event log"));
        const QAbstractItemModelTester tester(view.model(),
                                              QAbstractItemModelTester::FailureReportingMode::QtTest);
        rig.simulator().perform(Input::wait(9900));
        rig.press("Step time");
        QCOMPARE(rig.log().mid(4),
                 QStringList{"0.400s | tick ×97 | until 10.000s   ·   in A   ·   n: 3 → 100"});
        QVERIFY(view.wholeText().ends_with("tick ×97 until 10.000s: in A\n             n: 3 → 100\n"));
        rig.press("One microstep back");
        rig.press("One microstep back");
        QCOMPARE(rig.valueOf("n"), 98);
        QCOMPARE(rig.log().back(), "9.800s | tick, 95 of 97 | in A   ·   n: 97 → 98");

        rig.fill("Search the log", "57");
        QCOMPARE(rig.log().size(), 2);
        rig.clickRow("Event log", "56 → 57");
        QCOMPARE(rig.valueOf("n"), 57);
        rig.fill("Search the log", "");
        rig.fill("n", "0");
        QCOMPARE(rig.log().mid(4), (QStringList{"0.400s | tick ×54 | until 5.700s   ·   in A   ·   n: 3 → 57",
                                                "5.700s | set n | n: 57 → 0"}));

        // More ticks than the log has rows for push out nothing that came before them.
        rig.simulator().perform(Input::wait(6'000'000));
        QCOMPARE(rig.log().size(), 10);
        QCOMPARE(rig.log().back(), "6.100s | tick ×59997 | until 6005.700s   ·   in A   ·   n: 3 → 60000");
        rig.clickRow("Event log", "tick ×54");
        QCOMPARE(rig.valueOf("n"), 57);
    }

    void aPauseBringsItsRowIntoView() {
        DebuggerRig rig;
        rig.shortcut(Qt::Key_W);
        rig.openChart(
            "`variables`: [{`name`: `n`, `value`: 0}], `events`: [`go`], `states`: [{`name`: `A`}],"
            "`transitions`: [{`from`: `A`, `on`: `go`, `do`: `n += 1; if n % 60 != 0 { raise go }`}]");
        rig.pressToolButton("simulate");
        auto& view = dynamic_cast<LogView&>(rig.control("Event log"));
        const auto shows = [&view](int line) {
            return view.viewport()->rect().contains(view.visualRect(view.model()->index(line, 0)));
        };
        rig.enter("Pause when", "n % 60 == 40");
        rig.press("Send go");
        QCOMPARE(view.log().pausedLine(), 40);
        QVERIFY(shows(40) && shows(41));

        // Also when it comes while another tab is shown, and the dock has another height there.
        rig.press("Continue");
        rig.shortcut(Qt::Key_7, Qt::AltModifier);
        rig.press("Send go");
        rig.shortcut(Qt::Key_5, Qt::AltModifier);
        QVERIFY(shows(100));
    }

    void theTimelineDrawsStatesAndVariablesAndADragRewinds() {
        DebuggerRig mob;
        mob.cornerTheMob();
        mob.shortcut(Qt::Key_7, Qt::AltModifier);
        auto& view = dynamic_cast<TimelineView&>(mob.control("Timeline"));
        const Timeline timeline = view.timeline();
        QCOMPARE(timeline.states.size(), std::size_t{3});
        QCOMPARE(timeline.variables[0].samples.size(), std::size_t{3});
        const auto paintedIn = [&view](double place, const QColor& colour) {
            const QImage picture = view.viewport()->grab().toImage();
            std::vector<int> heights;
            for (int y = 0; y < picture.height(); ++y) {
                if (picture.pixelColor(view.xOf(place), y).rgb() == colour.rgb()) {
                    heights.push_back(y);
                }
            }
            return heights;
        };
        const QColor bar = blended(theme().panel, theme().success, 0.75);
        QVERIFY(paintedIn(0.1, bar).at(0) < paintedIn(0.9, bar).at(0));
        QVERIFY(paintedIn(0.1, theme().accent).at(0) < paintedIn(0.9, theme().accent).at(0));

        beginDrag(view.viewport(), {view.xOf(0.95), 40}, {view.xOf(timeline.places[2] + 0.02), 40});
        QCOMPARE(mob.valueOf("ap"), 2);
        moveMouse(view.viewport(), {view.xOf(0.02), 40});
        releaseMouse(view.viewport(), {view.xOf(0.02), 40});
        QVERIFY(mob.machine().isActive("READY"));
    }

    void aRecordedRunIsTestedAfterEachEditAndItsFailureOpens() {
        DebuggerRig mob;
        mob.cornerTheMob();
        QVERIFY(QDir(mob.scratchPath({})).mkdir("elsewhere"));
        const QString path = mob.scratchPath("elsewhere/chase.scenario");
        QVERIFY(mob.withFileDialog([&] { mob.shortcut(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier); },
                                   path));
        QCOMPARE(
            bytesOf(path.toStdString()),
            "chart ../chart.fsm.json\nexpect in(READY)\nstub heroInVision = true\n"
            "send TAKE_TURN\nexpect accepted\nexpect called moveTowardHero()\nexpect in(AGGRO) && ap == 2\n"
            "send TAKE_TURN\nexpect accepted\nexpect called moveTowardHero()\nexpect ap == 1\nstub "
            "heroInAttackRange = true\n");
        mob.pressToolButton("design");
        mob.shortcut(Qt::Key_8, Qt::AltModifier);
        mob.settleTests();
        QCOMPARE(mob.rowsOf("Scenarios"), QStringList{"chase.scenario | passed"});

        mob.clickLabel(5);
        mob.fill("Only if", "ap > 2");
        mob.settleTests();
        QCOMPARE(mob.rowsOf("Scenarios"), QStringList{"chase.scenario | fails at line 8"});
        QTRY_VERIFY_WITH_TIMEOUT(mob.showsText("must be handled"), 60'000);
        mob.clickRow("Scenarios", "chase", true);
        QVERIFY(mob.showsText("Failed at line 8"));
        QVERIFY(mob.log()[3].contains(
            "ignored in AGGRO: 'heroInAttackRange' is false; 'ap > 2' is false (ap = 2)"));
        QVERIFY(mob.machine().isActive("AGGRO"));
    }

    void coverageIsPaintedOnTheCanvas() {
        DebuggerRig mob;
        mob.pressToolButton("design");
        mob.shortcut(Qt::Key_8, Qt::AltModifier);
        mob.settleTests();
        QVERIFY(mob.showsText("No scenario tests this chart yet"));
        for (const auto& [name, text] :
             {std::pair("hit.scenario",
                        "chart chart.fsm.json\nsend DAMAGED(damage: 1)\nsend DAMAGED(damage: 1)"),
              std::pair("other.scenario", "chart other.fsm.json\nsend nothing")}) {
            QFile file(mob.scratchPath(name));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text) > 0);
        }
        mob.window().current().recheckOtherFiles();
        mob.settleTests();
        QVERIFY(mob.showsText("1 passed, 0 failed. They cover 3 of 6 states and 2 of 12 transitions."));

        const QImage plain = mob.canvas().grab().toImage();
        mob.press("Show coverage on the canvas");
        using Reach = DebugMarks::Reach;
        QVERIFY(mob.lookOf(idOf(mob.chart(), "HIT")).reach == Reach::Covered);
        QVERIFY(mob.lookOf(idOf(mob.chart(), "AGGRO")).reach == Reach::Missed);
        QVERIFY(mob.lookOf(mob.transitionId(7)).reach == Reach::Partly);
        QVERIFY(mob.canvas().grab().toImage() != plain);
        mob.press("Show coverage on the canvas");
        QVERIFY(!mob.lookOf(mob.transitionId(7)).reach);
    }

    void aChartWithoutAFileCannotBeRecordedYet() {
        EditorWindow editor;
        doubleClick(editor.canvas().viewport(), {200, 200});
        typeText(&editor.window(), "A");
        editor.shortcut(Qt::Key_Return, {});
        editor.pressToolButton("simulate");
        QVERIFY(editor.withMessage([&] { editor.press("Record the run as a scenario"); }, QMessageBox::Ok)
                    .contains("Save this first"));
    }
};

STATEWICK_SUITE(ReportsTest)
#include "reports_test.moc"
