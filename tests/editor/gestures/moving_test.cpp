#include "core/chart/edits/state_edits.h"
#include "tests/editor/canvas/canvas_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class MovingTest : public QObject {
    Q_OBJECT

private slots:
    void aStateFollowsThePointerAndItsLabelFollowsIt() {
        CanvasRig rig;
        const QRect before = rig.rect("B");
        const QRect label = rectOn(rig.canvas, "go");
        beginDrag(rig.view(), rig.at("B"), rig.at("B") + QPoint(20, 300));
        QCOMPARE(rig.rect("B"), before.translated(20, 300));
        QVERIFY(!rig.document.isModified());
        releaseMouse(rig.view(), rig.at("B"));
        QCOMPARE(rig.rect("B"), before.translated(20, 300));
        const QPoint now = rectOn(rig.canvas, "go").center();
        QVERIFY((now - label.center()).manhattanLength() > 100);
        QVERIFY(rig.rect("A").united(rig.rect("B")).contains(now));
        QVERIFY(rig.undoesInOneStep());
    }

    void aSelectionMovesTogether() {
        CanvasRig rig;
        const QRect child = rig.rect("X");
        const QRect card = rig.rect("C");
        pressKey(rig.view(), Qt::Key_A, Qt::ControlModifier);
        drag(rig.view(), rig.at("A"), rig.at("A") + QPoint(30, 40));
        QCOMPARE(rig.rect("X"), child.translated(30, 40));
        QCOMPARE(rig.rect("C"), card.translated(30, 40));
        QVERIFY(rig.undoesInOneStep());
    }

    void aStateSnapsIntoLineWithASibling() {
        CanvasRig rig;
        drag(rig.view(), rig.at("C"), rig.at("C") + QPoint(263, 0));
        QCOMPARE(rig.rect("C").left(), rig.rect("B").left());
    }

    void aLabelMoves() {
        CanvasRig rig;
        const QRect before = rectOn(rig.canvas, "go");
        drag(rig.view(), before.center(), before.center() + QPoint(10, 70));
        QCOMPARE(rectOn(rig.canvas, "go"), before.translated(10, 70));
        QVERIFY(rig.undoesInOneStep());
    }

    void aLabelDroppedOnAStateSlidesOff() {
        CanvasRig rig;
        drag(rig.view(), rectOn(rig.canvas, "go").center(), rig.at("C"));
        QVERIFY(!rectOn(rig.canvas, "go").intersects(rig.rect("C")));
    }

    void escapePutsEverythingBack() {
        CanvasRig rig;
        const QPoint target = rig.rect("P").center();
        beginDrag(rig.view(), rig.at("A"), target);
        QVERIFY(!rig.sceneIsFresh());
        pressKey(rig.view(), Qt::Key_Escape);
        releaseMouse(rig.view(), target);
        QVERIFY(rig.isUntouched());
    }

    void anEditFromElsewhereEndsTheDrag() {
        CanvasRig rig;
        beginDrag(rig.view(), rig.at("A"), rig.nowhere());
        rig.document.apply("Delete", removeElements(rig.document.index(), {"a"}));
        releaseMouse(rig.view(), rig.nowhere());
        QVERIFY(rig.undoesInOneStep());
    }

    void arrowKeysNudgeInOneStep() {
        CanvasRig rig;
        const QRect before = rig.rect("C");
        click(rig.view(), rig.at("C"));
        pressKey(rig.view(), Qt::Key_Right);
        pressKey(rig.view(), Qt::Key_Right);
        pressKey(rig.view(), Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(rig.rect("C"), before.translated(16, 1));
        QVERIFY(rig.undoesInOneStep());
    }

    void droppingInAContainerNests() {
        CanvasRig rig;
        const QPoint spot(rig.at("X").x(), rig.at("Y").y());
        drag(rig.view(), rig.at("B"), spot);
        QVERIFY(rig.has("P/B"));
        QCOMPARE(rig.id(rig.lastTransition().to.at(0)), "b");
        QCOMPARE(rig.at("B"), spot);
        QVERIFY(rig.undoesInOneStep());
    }

    void aLabelThatChangesParentFindsANewPlace() {
        CanvasRig rig;
        drag(rig.view(), rectOn(rig.canvas, "go").center(), rig.nowhere());
        QVERIFY(rig.document.chart().layout.find("go"));
        drag(rig.view(), rig.at("B"), rig.at("A"));
        QVERIFY(rig.has("A/B"));
        QVERIFY(rig.rect("A").height() < 150);
    }

    void draggingOutUnnests() {
        CanvasRig rig;
        const QPoint spot = rig.nowhere() + QPoint(40, 0);
        drag(rig.view(), rig.at("Y"), spot);
        QVERIFY(rig.has("Y"));
        QCOMPARE(rig.at("Y"), spot);
        QVERIFY(rig.undoesInOneStep());
    }

    void altStretchesTheParentInstead() {
        CanvasRig rig;
        drag(rig.view(), rig.at("Y"), rig.at("Y") + QPoint(0, 120), Qt::AltModifier);
        QVERIFY(rig.has("P/Y"));
        QVERIFY(rig.rect("P").contains(rig.rect("Y")));
    }

    void droppingOnALeafMakesItAParent() {
        CanvasRig rig;
        drag(rig.view(), rig.at("B"), rig.at("C"));
        QVERIFY(rig.has("C/B"));
        QVERIFY(rig.rect("C").contains(rig.rect("B")));
        QVERIFY(rig.undoesInOneStep());
    }

    void droppingOnAFinalSettlesBesideIt() {
        CanvasRig rig;
        rig.document.apply("Final", setStateKind(rig.document.index(), "c", StateKind::Final));
        const QRect final = rig.rect("C");
        drag(rig.view(), rig.at("B"), rig.at("C"));
        QVERIFY(rig.has("B"));
        QCOMPARE(rig.rect("C"), final);
        QVERIFY(!rig.rect("B").intersects(final));
    }
};

STATEWICK_SUITE(MovingTest)
#include "moving_test.moc"
