#include "core/chart/edits/state_edits.h"
#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class ReroutingTest : public QObject {
    Q_OBJECT

    static constexpr const char* multiFrom = "{`id`: `go`, `from`: [`A`, `C`], `on`: `go`, `to`: `B`}";

private slots:
    void noGestureMakesATransitionLeaveAFinal() {
        Chart chart = CanvasRig().document.chart();
        DrawingRig rig(ChartFile{setStateKind(ChartIndex(chart), "c", StateKind::Final)});
        drag(rig.view(), rig.at("C"), rig.at("B"), Qt::ShiftModifier);
        drag(rig.view(), rig.at("C"), rig.label("go"), Qt::ShiftModifier);
        rig.select({rig.label("go")});
        drag(rig.view(), rig.endGrip("a", false), rig.at("C"));
        QCOMPARE(rig.refusals.size(), 3);
        QVERIFY(rig.isUntouched());
    }

    void theArrowGoesToAnotherState() {
        DrawingRig rig;
        rig.select({rig.label("go")});
        QTRY_COMPARE(rig.sketch().grips.size(), std::size_t{2});
        drag(rig.view(), rig.endGrip("b", true), rig.at("Y"));
        QCOMPARE(rig.transition("go").to, References{"P/Y"});
        QCOMPARE(rig.transition("go").from, References{"A"});
        QVERIFY(rig.undoesInOneStep());
    }

    void anEndDroppedOnTheOtherMakesASelfTransition() {
        DrawingRig rig;
        rig.select({rig.label("go")});
        drag(rig.view(), rig.endGrip("b", true), rig.at("A"));
        QCOMPARE(rig.transition("go").from, References{"A"});
        QCOMPARE(rig.transition("go").to, References{"A"});
        QVERIFY(rig.undoesInOneStep());
        drag(rig.view(), rig.endGrip("a", false), rig.at("B"));
        QCOMPARE(rig.transition("go").from, References{"B"});
    }

    void aDropOnEmptyCanvasChangesNothing() {
        DrawingRig rig;
        rig.select({rig.label("go")});
        drag(rig.view(), rig.endGrip("b", true), rig.nowhere());
        QVERIFY(rig.isUntouched());
    }

    void escapeLeavesTheEdgeWhole() {
        DrawingRig rig;
        rig.select({rig.label("go")});
        beginDrag(rig.view(), rig.endGrip("a", false), rig.at("C"));
        QCOMPARE(rig.canvas.chartScene().emphasis().target, "c");
        rig.key(Qt::Key_Escape);
        releaseMouse(rig.view(), rig.at("C"));
        QVERIFY(rig.isUntouched());
    }

    void oneSourceOfAMultiFromMovesAlone() {
        DrawingRig rig(multiFrom, "`go`: {`along`: 0, `across`: 0}");
        const QPoint label = rig.label("go");
        rig.select({label});
        drag(rig.view(), rig.endGrip("a", false), rig.at("X"));
        QCOMPARE(rig.transition("go").from, (References{"P/X", "C"}));
        QVERIFY((rig.label("go") - label).manhattanLength() <= 2);
        QVERIFY(rig.undoesInOneStep());
    }

    void aSourceDroppedOnAnotherLeavesTheTransition() {
        DrawingRig rig(multiFrom);
        rig.select({rig.label("go")});
        drag(rig.view(), rig.endGrip("a", false), rig.at("C"));
        QCOMPARE(rig.transition("go").from, References{"C"});
    }

    void anUnknownTargetIsMendedByADrag() {
        DrawingRig rig("{`id`: `go`, `from`: `C`, `on`: `go`, `to`: `Gone`}");
        rig.select({rig.label("go")});
        drag(rig.view(), rig.endGrip("", true), rig.at("B"));
        QCOMPARE(rig.transition("go").to, References{"B"});
    }

    void theHandleStillStartsANewEdgeBesideAGrip() {
        DrawingRig rig;
        rig.select({rig.label("go")});
        drag(rig.view(), rig.handle("A"), rig.at("C"));
        rig.enter("more");
        QCOMPARE(rig.transition("go").from, References{"A"});
        QCOMPARE(rig.lastTransition().to, References{"C"});
    }
};

STATEWICK_SUITE(ReroutingTest)
#include "rerouting_test.moc"
