#include "tests/editor/verifier/verifier_rig.h"
#include "tests/support/suite.h"

#include <QMenu>

using namespace statewick;
using namespace statewick::test;

class PlanningTest : public QObject {
    Q_OBJECT

    const std::string m_raft = "resources/examples/raft.fsm.json";

    static void askAt(VerifierRig& rig, const std::string& state) {
        click(rig.canvas().viewport(), rig.stateCentre(state), {}, Qt::RightButton);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        const QList<QAction*> actions = menu->actions();
        const auto ask = std::ranges::find_if(
            actions, [](const QAction* action) { return action->text().startsWith("&How Do I Get Here?"); });
        QVERIFY(ask != actions.end());
        click(menu, menu->actionGeometry(*ask).center());
        showAndActivate(&rig.window());
    }

    static void askFor(VerifierRig& rig, const QString& goal) {
        rig.press("Plan a way to a goal");
        rig.press("Goal");
        rig.shortcut(Qt::Key_A);
        typeText(&rig.window(), goal);
        rig.shortcut(Qt::Key_Return, {});
    }

private slots:
    void aStateIsAskedAboutAndThePlanPlayed() {
        VerifierRig rig(m_raft);
        askAt(rig, "Afloat");
        QVERIFY(rig.showsText("The cheapest way costs 12."));
        QCOMPARE(rig.steps().size(), 6);
        QCOMPARE(rig.steps().back(), "6 | Send make_raft:  Beach → Afloat | ");
        rig.press("Play the plan");
        QCOMPARE(rig.machine().status(), Status::Success);
        QCOMPARE(rig.document().undoStack().index(), 0);
    }

    void aPlanBeginsWhereTheRunIs() {
        VerifierRig rig(m_raft);
        rig.pressToolButton("simulate");
        rig.press("Send find_axe");
        askAt(rig, "Afloat");
        QVERIFY(rig.showsText("costs 9."));
        rig.choose("Where the plan begins", "from the start");
        QVERIFY(rig.showsText("costs 12."));
        rig.choose("Where the plan begins", "from where");
        // The plan is made again, since the run has moved.
        rig.press("Send walk");
        rig.press("Play the plan");
        QCOMPARE(rig.machine().status(), Status::Success);
        askAt(rig, "Forest");
        QVERIFY(rig.showsText("There is no way from where the run is."));
    }

    void aGoalIsAnyCondition() {
        VerifierRig rig(m_raft);
        askFor(rig, "logs == 3 and hasAxe");
        QVERIFY(rig.showsText("costs 12."));
        askFor(rig, "logs > 4");
        QVERIFY(rig.showsText("There is no way."));
        QVERIFY(!rig.control("Play the plan").isEnabled());
        askFor(rig, "logs == 0");
        QVERIFY(rig.showsText("The machine starts there."));
        askFor(rig, "lugs > 1");
        QVERIFY(rig.showsText("The goal has a mistake"));
        QCOMPARE(rig.document().undoStack().index(), 0);
    }

    void aRuleAndANamedGuardAreGoals() {
        VerifierRig rig("resources/manual/flawed/mob.fsm.json");
        rig.document().select({Element::rule(1)});
        rig.shortcut(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(rig.showsText("There is no way."));
        rig.document().select({Element::declaration(DeclarationKind::Guard, 0)});
        rig.shortcut(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(rig.showsText("The machine starts there."));
    }

    void aStepSaysWhatTheGameMustAnswer() {
        VerifierRig rig(
            "`host`: [{`name`: `sees`, `params`: [{`name`: `side`, `type`: `int`}], `returns`: `bool`}],"
            "`states`: [{`name`: `A`}, {`name`: `B`}],"
            "`transitions`: [{`from`: `A`, `after`: `2s`, `if`: `sees(1) and chance(0.001)`, `to`: `B`}]");
        rig.pressToolButton("simulate");
        Input blind = Input::stub("sees", false);
        blind.arguments.push_back({{}, 1});
        rig.window().current().simulator().perform(blind);
        askAt(rig, "B");
        QCOMPARE(rig.steps(), QStringList{"1 | Wait 2s (sees(1) is true, a draw gives true):  A → B | "});
        rig.press("Play the plan");
        QVERIFY(rig.machine().isActive("B"));
    }

    void aStepTellsOfASenderAndOfWhatHappensInsideACall() {
        VerifierRig rig(
            "`events`: [`hit`], `host`: [{`name`: `open`}, {`name`: `isOpen`, `returns`: `bool`}],"
            "`states`: [{`name`: `A`}, {`name`: `B`, `entry`: `open()`}, {`name`: `C`}], `transitions`: ["
            "{`from`: `A`, `on`: `hit`, `if`: `event.sender != nobody and not isOpen`, `to`: `B`},"
            "{`from`: `B`, `if`: `isOpen`, `to`: `C`}, {`from`: `B`, `to`: `A`}]");
        askFor(rig, "in(C)");
        QCOMPARE(rig.steps().size(), 1);
        VERIFY_CONTAINS(rig.steps().front().toStdString(), "Send hit from ");
        VERIFY_CONTAINS(rig.steps().front().toStdString(), "(isOpen is false; after open, isOpen is true)");
        rig.press("Play the plan");
        QVERIFY(rig.machine().isActive("C"));
    }

    void aLongPlanIsShortenedButPlayedInFull() {
        VerifierRig rig(
            "`variables`: [{`name`: `n`, `value`: 0, `min`: 0, `max`: 150}], `events`: [`a`, `b`],"
            "`states`: [{`name`: `A`}, {`name`: `B`}], `transitions`: [{`from`: `A`, `on`: `a`, `to`: `B`},"
            "{`from`: `B`, `on`: `b`, `do`: `n += 1`, `to`: `A`}]");
        askFor(rig, "n == 150");
        QCOMPARE(rig.steps().size(), 21);
        QCOMPARE(rig.steps().at(10), "11–290 | … 280 more steps … | ");
        QCOMPARE(rig.steps().back(), "300 | Send b:  B → A | ");
        rig.press("Play the plan");
        QCOMPARE(rig.machine().get("n")->asInt(), 150);
    }

    void anEditWithdrawsThePlan() {
        VerifierRig rig(m_raft);
        askAt(rig, "Afloat");
        rig.clickLabel(2);
        rig.shortcut(Qt::Key_Delete, {});
        rig.settle();
        QCOMPARE(rig.steps(), QStringList());
        rig.press("Find a way");
        QVERIFY(rig.showsText("costs 21."));
    }
};

STATEWICK_SUITE(PlanningTest)
#include "planning_test.moc"
