#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class SelectingTest : public QObject {
    Q_OBJECT

private slots:
    void clicksSelectAndModifiersToggle() {
        DrawingRig rig;
        click(rig.view(), rig.at("X"));
        click(rig.view(), rectOn(rig.canvas, "go").center(), Qt::ShiftModifier);
        click(rig.view(), rig.at("C"), Qt::ControlModifier);
        QCOMPARE(rig.selected(), (std::vector<Id>{"x", "go", "c"}));
        click(rig.view(), rig.at("X"), Qt::ControlModifier);
        QCOMPARE(rig.selected(), (std::vector<Id>{"go", "c"}));
        QVERIFY(rig.canvas.chartScene().emphasis().selected.contains("c"));
        click(rig.view(), rig.nowhere());
        QVERIFY(rig.selected().empty());
        QVERIFY(rig.isUntouched());
    }

    void aClickOnALineSelectsItsTransition() {
        DrawingRig rig;
        click(rig.view(), rectOn(rig.canvas, "go").center() + QPoint(45, 2));
        QCOMPARE(rig.selected(), std::vector<Id>{"go"});
    }

    void aMarqueeSelectsWhatItTouches() {
        DrawingRig rig;
        drag(rig.view(), rig.rect("A").topLeft() - QPoint(30, 30), rig.rect("X").center());
        QCOMPARE(rig.selected(), (std::vector<Id>{"a", "b", "x", "go"}));
        QVERIFY(rig.isUntouched());
    }

    void escapeEndsAMarquee() {
        DrawingRig rig;
        click(rig.view(), rig.at("Y"));
        beginDrag(rig.view(), rig.nowhere(), rig.at("A"));
        QVERIFY(rig.canvas.chartScene().emphasis().selected.contains("a"));
        pressKey(rig.view(), Qt::Key_Escape);
        releaseMouse(rig.view(), rig.at("A"));
        QCOMPARE(rig.selected(), std::vector<Id>{"y"});
        QVERIFY(!rig.canvas.chartScene().emphasis().selected.contains("a"));
        QVERIFY(rig.isUntouched());
    }

    void deleteTakesAStateWithItsEdges() {
        DrawingRig rig;
        click(rig.view(), rig.at("B"));
        pressKey(rig.view(), Qt::Key_Delete);
        QVERIFY(!rig.has("B"));
        QVERIFY(rig.document.chart().transitions->empty());
        QVERIFY(rig.undoesInOneStep());
    }

    void aSelectedDeclarationIsIgnored() {
        DrawingRig rig(example("quest-giver"));
        rig.document.select({Element::declaration(DeclarationKind::Event, 0)});
        for (const Qt::Key key : {Qt::Key_Delete, Qt::Key_F2, Qt::Key_Left, Qt::Key_F}) {
            pressKey(rig.view(), key);
        }
        QVERIFY(rig.isUntouched());
    }
};

STATEWICK_SUITE(SelectingTest)
#include "selecting_test.moc"
