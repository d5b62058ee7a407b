#include "tests/editor/canvas/canvas_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class ConnectingTest : public QObject {
    Q_OBJECT

private slots:
    void theHandleAppearsOnHover() {
        CanvasRig rig;
        moveMouse(rig.view(), rig.at("C"));
        const Sketch& sketch = rig.canvas.chartScene().sketch();
        QCOMPARE(rig.canvas.mapFromScene(sketch.handle.value_or(QPointF())), rig.handle("C"));
        moveMouse(rig.view(), rig.nowhere());
        QVERIFY(!sketch.handle);
    }

    void draggingTheHandleConnects() {
        CanvasRig rig;
        drag(rig.view(), rig.handle("C"), rig.at("X"));
        rig.enter("after 2s");
        QCOMPARE(rig.lastTransition().from, References{"C"});
        QCOMPARE(rig.lastTransition().to, References{"P/X"});
        QCOMPARE(rig.lastTransition().after, "2s");
        QVERIFY(rig.undoesInOneStep());
    }

    void shiftDragConnects() {
        CanvasRig rig;
        drag(rig.view(), rig.at("B"), rig.rect("P").center(), Qt::ShiftModifier);
        rig.enter("in");
        QCOMPARE(rig.lastTransition().to, References{"P"});
        QVERIFY(rig.undoesInOneStep());
    }

    void droppingOnTheSourceMakesALoop() {
        CanvasRig rig;
        drag(rig.view(), rig.handle("C"), rig.at("C"));
        rig.enter("again");
        QCOMPARE(rig.lastTransition().from, References{"C"});
        QCOMPARE(rig.lastTransition().to, References{"C"});
        QVERIFY(rig.undoesInOneStep());
    }

    void droppingOnEmptyCanvasMakesTheTarget() {
        CanvasRig rig;
        const QPoint spot = rig.nowhere();
        drag(rig.view(), rig.handle("C"), spot);
        rig.enter("die");
        rig.enter("Dead");
        QCOMPARE(rig.lastTransition().on, References{"die"});
        QCOMPARE(rig.lastTransition().to, References{"Dead"});
        QVERIFY(rig.rect("Dead").contains(spot));
        QVERIFY(rig.undoesInOneStep());
    }

    void droppingBesideTheSourceMakesASibling() {
        CanvasRig rig;
        drag(rig.view(), rig.handle("X"), {rig.rect("X").center().x(), rig.rect("Y").center().y()});
        QCOMPARE(rig.lastTransition().to, References{"P/State"});
    }

    void aSelectionOfStatesMakesAMultiFrom() {
        CanvasRig rig;
        click(rig.view(), rig.at("C"));
        click(rig.view(), rig.at("A"), Qt::ShiftModifier);
        drag(rig.view(), rig.handle("C"), rig.at("Y"));
        rig.enter("hide");
        QCOMPARE(rig.lastTransition().from, (References{"A", "C"}));
        QVERIFY(rig.undoesInOneStep());
    }

    void droppingOnALabelAddsASource() {
        CanvasRig rig;
        drag(rig.view(), rig.handle("C"), rectOn(rig.canvas, "go").center());
        QCOMPARE(rig.lastTransition().from, (References{"A", "C"}));
        QVERIFY(!rig.document.chart().layout.find("go"));
        QVERIFY(rig.undoesInOneStep());
    }

    void aLabelThatWasPlacedStaysWhenItGainsASource() {
        CanvasRig rig;
        const QPoint label = rectOn(rig.canvas, "go").center() + QPoint(0, 50);
        drag(rig.view(), label - QPoint(0, 50), label);
        drag(rig.view(), rig.handle("C"), label);
        QCOMPARE(rig.lastTransition().from, (References{"A", "C"}));
        QVERIFY((rectOn(rig.canvas, "go").center() - label).manhattanLength() <= 2);
    }

    void escapeDuringTheDragLeavesNoTrace() {
        CanvasRig rig;
        beginDrag(rig.view(), rig.handle("C"), rig.at("B"));
        QCOMPARE(rig.canvas.chartScene().emphasis().target, "b");
        pressKey(rig.view(), Qt::Key_Escape);
        releaseMouse(rig.view(), rig.at("B"));
        QVERIFY(rig.isUntouched());
    }

    void escapeWhileTypingTakesBackEdgeAndTarget() {
        CanvasRig rig;
        drag(rig.view(), rig.handle("C"), rig.nowhere());
        QVERIFY(rig.has("State"));
        pressKey(rig.view(), Qt::Key_Escape);
        QVERIFY(rig.isUntouched());
    }
};

STATEWICK_SUITE(ConnectingTest)
#include "connecting_test.moc"
