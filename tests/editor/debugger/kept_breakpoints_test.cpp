#include "editor/widgets/stored_preferences.h"
#include "tests/editor/debugger/debugger_rig.h"
#include "tests/editor/world/world_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class KeptBreakpointsTest : public QObject {
    Q_OBJECT

    using Kind = Breakpoint::Kind;

    static void reopen(EditorWindow& editor, const QString& name) {
        editor.shortcut(Qt::Key_W);
        editor.window().openFile(editor.scratchPath(name));
    }

private slots:
    void theyComeBackWithTheFileAndLeaveItAsItIs() {
        DebuggerRig mob;
        const std::string bytes = bytesOf(mob.document().path());
        mob.chooseAt("HIT", "Pause Here");
        mob.enter("New watch", "ap - attackCost");
        mob.enter("New watch", "min(ap, hp)");
        mob.press("Stop watching ap - attackCost");
        QVERIFY(!mob.document().isModified());
        reopen(mob, "chart.fsm.json");
        QVERIFY(mob.lookOf(idOf(mob.chart(), "HIT")).hasBreakpoint);
        mob.pressToolButton("simulate");
        QCOMPARE(mob.simulator().watches(), std::vector<std::string>{"min(ap, hp)"});
        QCOMPARE(mob.control("Value of min(ap, hp)").property("text").toString(), "3");
        mob.press("Send DAMAGED");
        QVERIFY(mob.showsText("Paused: entered HIT"));
        QCOMPARE(bytesOf(mob.document().path()), bytes);
    }

    void theyFollowSaveAsAndTheOriginalKeepsItsOwn() {
        DebuggerRig mob;
        mob.enter("Pause when", "ap < 3");
        QVERIFY(!mob.document().saveAs(mob.scratchPath("copy.fsm.json").toStdString()));
        reopen(mob, "copy.fsm.json");
        QVERIFY(mob.simulator().hasBreakpoint({Kind::Condition, "ap < 3"}));
        mob.simulator().toggleBreakpoint({Kind::Condition, "ap < 3"});
        reopen(mob, "copy.fsm.json");
        QVERIFY(mob.simulator().breakpoints().empty());
        reopen(mob, "chart.fsm.json");
        QCOMPARE(mob.simulator().breakpoints().size(), std::size_t{1});
    }

    void thoseOfAnOlderChartDoNoHarm() {
        DebuggerRig mob;
        mob.chooseAt("HIT", "Pause Here");
        mob.simulator().toggleBreakpoint({Kind::Transition, mob.transitionId(3)});
        mob.simulator().toggleBreakpoint({Kind::Event, "DAMAGED"});
        mob.enter("Pause when", "ap < 3");
        mob.enter("New watch", "hp");
        mob.shortcut(Qt::Key_W);
        mob.openChart("`events`: [`go`], `states`: [{`name`: `A`}, {`name`: `B`}],"
                      "`transitions`: [{`from`: `A`, `on`: `go`, `to`: `B`}]");
        mob.pressToolButton("simulate");
        mob.press("Send go");
        QVERIFY(mob.machine().isActive("B") && !mob.showsText("Paused"));
        QVERIFY(mob.control("Value of hp").property("invalid").toBool());
        mob.press("Remove the breakpoint: When ap < 3");
        QVERIFY(!mob.simulator().hasBreakpoint({Kind::Condition, "ap < 3"}));
    }

    void onlyTheNewestAreKept() {
        QVariantList files{"not a map"};
        for (int number = 0; number < 60; ++number) {
            files.append(QVariantMap{{"path", QString::number(number)}, {"watches", QStringList{"1"}}});
        }
        storedPreferences().setValue("debuggedFiles", files);
        DebuggerRig mob;
        mob.pressToolButton("design");
        std::vector<std::string> watches;
        std::vector<Breakpoint> breakpoints;
        for (int number = 0; number < 120; ++number) {
            watches.push_back("ap == " + std::to_string(number));
            breakpoints.push_back({Kind::Condition, watches.back()});
        }
        mob.simulator().setWatches(watches);
        mob.simulator().setAllBreakpoints({{"", breakpoints}});
        reopen(mob, "chart.fsm.json");
        QCOMPARE(mob.simulator().watches(), std::vector(watches.begin() + 20, watches.end()));
        QVERIFY(mob.simulator().breakpoints() == std::vector(breakpoints.begin() + 20, breakpoints.end()));
        QCOMPARE(storedPreferences().value("debuggedFiles").toList().size(), 50);
    }

    void aWorldKeepsThoseOfEachTemplate() {
        WorldRig rig("depot");
        rig.pressToolButton("simulate");
        rig.clickAgent("mast");
        rig.run().toggleBreakpoint({Kind::Event, "dock"});
        rig.shortcut(Qt::Key_W);
        rig.openWorld("depot");
        rig.pressToolButton("simulate");
        QVERIFY(rig.run().agent() == "bot" && rig.run().breakpoints().empty());
        rig.run().perform(Input::wait(1000));
        QVERIFY(rig.showsText("Paused: mast: got 'dock'"));
    }
};

STATEWICK_SUITE(KeptBreakpointsTest)
#include "kept_breakpoints_test.moc"
