#include "tests/editor/debugger/debugger_rig.h"
#include "tests/support/suite.h"

#include <QCheckBox>
#include <QLabel>
#include <QSlider>

using namespace statewick;
using namespace statewick::test;

class DebuggingTest : public QObject {
    Q_OBJECT

private slots:
    void aClickOnARowRewindsAllAndTheNextInputBranches() {
        DebuggerRig mob;
        mob.cornerTheMob();
        mob.clickRow("Event log", "READY → AGGRO");
        QCOMPARE(mob.valueOf("ap"), 2);
        QVERIFY(!dynamic_cast<QCheckBox&>(mob.control("heroInAttackRange")).isChecked());
        QVERIFY(mob.showsText("Rewound"));
        QCOMPARE(mob.log().size(), 5);
        mob.press("Continue");
        QCOMPARE(mob.valueOf("ap"), 1);
        QVERIFY(!mob.showsText("Rewound"));

        mob.clickRow("Event log", "READY → AGGRO");
        mob.press("heroInAttackRange");
        mob.press("Send TAKE_TURN");
        QVERIFY(mob.lookOf(idOf(mob.chart(), "ATTACK")).isActive);
        QCOMPARE(mob.log().size(), 5);
        QVERIFY(mob.log().filter("stays").isEmpty());
    }

    void theSliderAndTheArrowKeysRewindToo() {
        DebuggerRig mob;
        mob.cornerTheMob();
        QWidget& slider = mob.control("Rewind");
        drag(&slider, {slider.width() - 6, slider.height() / 2}, {0, slider.height() / 2});
        QVERIFY(mob.machine().isActive("READY"));
        mob.shortcut(Qt::Key_5, Qt::AltModifier);
        mob.shortcut(Qt::Key_Down, {});
        mob.shortcut(Qt::Key_Down, {});
        QCOMPARE(mob.valueOf("ap"), 2);
    }

    void aBreakpointOnAStateIsMarkedAndStopsBetweenMicrosteps() {
        DebuggerRig mob;
        const Id hit = idOf(mob.chart(), "HIT");
        const QRect around = rectOn(mob.canvas(), hit).adjusted(-10, -10, 10, 10);
        mob.clickState("HIT");
        const QImage unmarked = mob.canvas().grab(around).toImage();
        mob.chooseAt("HIT", "Pause Here");
        QVERIFY(mob.lookOf(hit).hasBreakpoint);
        mob.clickState("HIT");
        QVERIFY(mob.canvas().grab(around).toImage() != unmarked);

        mob.fill("damage", "5");
        mob.press("Send DAMAGED");
        QVERIFY(mob.showsText("Paused: entered HIT"));
        QVERIFY(mob.machine().isActive("HIT"));
        QCOMPARE(mob.valueOf("hp"), 0);
        mob.press("One microstep forward");
        QVERIFY(mob.machine().isActive("DEAD"));
        mob.shortcut(Qt::Key_F11, Qt::ShiftModifier);
        QVERIFY(mob.machine().isActive("HIT"));
        mob.press("One microstep back");
        QCOMPARE(mob.valueOf("hp"), 5);
        mob.press("Continue");
        QVERIFY(mob.showsText("Paused: entered HIT"));

        mob.press("Remove the breakpoint: Entering HIT");
        QVERIFY(!mob.lookOf(hit).hasBreakpoint);
    }

    void aBreakpointOnATransitionPausesPlayingAndContinueResumesIt() {
        DebuggerRig mob;
        mob.shortcut(Qt::Key_F5, Qt::ShiftModifier);
        mob.clickLabel(3);
        mob.shortcut(Qt::Key_F9, {});
        QVERIFY(mob.lookOf(mob.transitionId(3)).hasBreakpoint);
        mob.shortcut(Qt::Key_F5, {});
        mob.press("Send DAMAGED");
        mob.press("Play");
        QTRY_VERIFY_WITH_TIMEOUT(mob.showsText("Paused: took HIT → READY"), 60'000);
        QCOMPARE(mob.machine().now(), 200);
        QVERIFY(mob.simulator().drive() == Simulator::Drive::Still);
        mob.shortcut(Qt::Key_F8, {});
        QVERIFY(mob.simulator().drive() == Simulator::Drive::Playing);
    }

    void breakpointsOnAnEventAndOnACondition() {
        DebuggerRig mob;
        mob.press("Add a breakpoint");
        mob.pick("event regen");
        mob.press("Send REGEN_AP");
        QVERIFY(mob.showsText("Paused: got 'REGEN_AP'"));

        mob.enter("Pause when", "ap + 1");
        QVERIFY(mob.showsText("a condition must be true or false"));
        mob.enter("Pause when", " < 3");
        QVERIFY(mob.showsText("When ap + 1 < 3"));
        mob.press("heroInVision");
        mob.press("Send TAKE_TURN");
        QVERIFY(!mob.showsText("Paused"));
        mob.press("Send TAKE_TURN");
        QVERIFY(mob.showsText("Paused: 'ap + 1 < 3' became true"));
    }

    void startHereJumpsWhileSimulatingAndFromDesign() {
        DebuggerRig mob;
        mob.chooseAt("ATTACK", "Start Here");
        QCOMPARE(mob.log().back(), "0.000s | jump to ATTACK | in ATTACK");
        QVERIFY(mob.showsText("In 0.300s: ATTACK → AGGRO"));
        mob.pressToolButton("design");
        mob.clickState("AGGRO");
        mob.shortcut(Qt::Key_F5);
        QVERIFY(mob.machine().isActive("AGGRO"));
    }

    void aWatchFollowsTheMachineAndAWrongOneSaysWhy() {
        DebuggerRig mob;
        mob.enter("New watch", "ap - attackCost");
        const auto shown = [&] {
            return dynamic_cast<QLabel&>(mob.control("Value of ap - attackCost")).text();
        };
        QCOMPARE(shown(), "1");
        mob.cornerTheMob();
        QCOMPARE(shown(), "-1");
        mob.clickRow("Event log", "start");
        QCOMPARE(shown(), "1");
        mob.enter("New watch", "hpp");
        QVERIFY(mob.showsText("did you mean 'hp'"));
        mob.press("Stop watching ap - attackCost");
        QVERIFY(!mob.find("Value of ap - attackCost"));
    }

    void aGuardIsMendedFromItsLogLineWhileTheMachineRunsOn() {
        DebuggerRig mob;
        mob.cornerTheMob();
        mob.press("Send TAKE_TURN");
        mob.clickRow("Event log", "ignored in AGGRO", true);
        mob.clickRow("Event log", "because", true);
        QVERIFY(mob.control("Only if").hasFocus());
        mob.fill("Only if", "ap >");
        mob.problemCodes();
        QVERIFY(mob.showsText("the run goes on with the last version"));
        mob.fill("Only if", "ap > 0");
        mob.problemCodes();
        QCOMPARE(mob.log().back(), "0.000s | chart edited | in AGGRO");
        QCOMPARE(mob.log().filter("chart edited").size(), 1);
        QCOMPARE(mob.valueOf("ap"), 1);
        mob.shortcut(Qt::Key_F4, {});
        mob.clickLabel(4);
        QVERIFY(mob.machine().isActive("ATTACK"));
    }

    void anEditKeepsTimersAndSaysWhatWasLost() {
        DebuggerRig mob;
        mob.press("Send DAMAGED");
        mob.press("Step time");
        mob.chooseAt("HIT", "Edit While Running");
        mob.fill("Name", "HURT");
        mob.problemCodes();
        QVERIFY(mob.machine().isActive("HURT"));
        QCOMPARE(mob.machine().timers()[0].due, 200);

        mob.clickState("HURT");
        mob.shortcut(Qt::Key_Delete, {});
        mob.problemCodes();
        QVERIFY2(mob.log().back().contains("in READY   ·   the active state 'IDLE/HIT' is gone"),
                 qPrintable(mob.log().back()));
        QCOMPARE(mob.valueOf("hp"), 4);
        mob.shortcut(Qt::Key_Z);
        mob.problemCodes();
        QVERIFY(mob.machine().isActive("HURT"));
    }

    void autoplayIsSeededAndStopsAtABreakpoint() {
        DebuggerRig mob;
        mob.chooseAt("DEAD", "Pause Here");
        mob.choose("Speed", "20");
        const auto autoplay = [&mob](const QString& seed) {
            mob.fill("Seed, on restart", seed);
            mob.press("Restart");
            mob.press("Autoplay");
            return QTest::qWaitFor([&] { return mob.showsText("Paused: entered DEAD"); }, 60'000)
                       ? mob.log()
                       : QStringList();
        };
        const QStringList first = autoplay("3");
        QVERIFY(first.size() > 3);
        QVERIFY(autoplay("4") != first);
        QCOMPARE(autoplay("3"), first);
    }

    void autoplayStopsAtAFaultWhichTheRecordingReproduces() {
        DebuggerRig rig;
        rig.shortcut(Qt::Key_W);
        rig.openChart(
            "`variables`: [{`name`: `n`, `value`: 3}], `events`: [`poke`], `states`: [{`name`: `A`}],"
            "`transitions`: [{`from`: `A`, `on`: `poke`, `do`: `n -= 1; log 6 / n`}]");
        rig.pressToolButton("simulate");
        rig.choose("Speed", "20");
        rig.shortcut(Qt::Key_F6, Qt::ShiftModifier);
        QTRY_VERIFY_WITH_TIMEOUT(rig.showsText("Stopped at a fault"), 60'000);
        QCOMPARE(rig.valueOf("n"), 0);
        QVERIFY(rig.log().back().contains("division by zero, in 'do' of the transition A on poke"));
        QVERIFY(
            rig.withFileDialog([&] { rig.press("Record the run as a scenario"); }, rig.scratchPath("crash")));
        rig.settleTests();
        rig.shortcut(Qt::Key_8, Qt::AltModifier);
        QVERIFY(rig.rowsOf("Scenarios").front().contains("fails at line"));
        QTRY_VERIFY_WITH_TIMEOUT(rig.showsText("fault: division by zero"), 60'000);
    }
};

STATEWICK_SUITE(DebuggingTest)
#include "debugging_test.moc"
