#include "editor/commands/folding.h"
#include "editor/document/clipboard.h"
#include "editor/gestures/grips.h"
#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// Gestures among collapsed states, and on a page.
class FoldedGesturesTest : public QObject {
    Q_OBJECT

    static constexpr const char* intoP = "{`id`: `go`, `from`: `B`, `on`: `go`, `to`: `Y`},"
                                         "{`id`: `inner`, `from`: `X`, `on`: `next`, `to`: `Y`}";
    static constexpr const char* collapsed = "`p`: {`x`: 460, `y`: 60, `collapsed`: true}";

private slots:
    void redoingACollapseDeselectsWhatItHides() {
        DrawingRig rig;
        rig.select({rig.at("P")});
        toggleFold(rig.canvas.bench(), "p");
        rig.document.undo();
        rig.select({rig.at("X")});
        rig.document.redo();
        QVERIFY(rig.selected().empty());
    }

    void whatIsHiddenIsNotSelected() {
        DrawingRig rig(intoP, collapsed);
        rig.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(rig.selected(), (std::vector<Id>{"a", "b", "c", "p", "go"}));
        drag(rig.view(), rig.rect("P").bottomRight() + QPoint(30, 30), rig.rect("P").center());
        QCOMPARE(rig.selected(), std::vector<Id>{"p"});
        rig.key(Qt::Key_PageDown);
        QCOMPARE(rig.selected(), std::vector<Id>{"p"});
        QVERIFY(shownGrips(rig.canvas.bench()).empty());
    }

    void aCollapsedCardTakesNoDrop() {
        DrawingRig rig(intoP, collapsed);
        drag(rig.view(), rig.at("C"), rig.at("P"));
        QVERIFY(rig.has("C"));
        QVERIFY(!rig.rect("C").intersects(rig.rect("P")));
    }

    void theLineToACollapsedStateMovesTheEndInside() {
        DrawingRig rig(intoP, collapsed);
        rig.select({rig.label("go")});
        drag(rig.view(), rig.endGrip("p", true), rig.at("C"));
        QCOMPARE(rig.transition("go").to, References{"C"});
        QVERIFY(rig.undoesInOneStep());
    }

    void thePageIsTheTopLevel() {
        DrawingRig rig(intoP);
        rig.select({rig.at("C")});
        copySelection(rig.document);
        rig.canvas.bench().openPage("p");
        pasteClipboard(rig.document, "p");
        QVERIFY(rig.has("P/C"));
        doubleClick(rig.view(), {80, 600});
        rig.enter("New");
        QVERIFY(rig.has("P/New"));
        drag(rig.view(), rig.at("Y"), {900, 600});
        QVERIFY(rig.has("P/Y"));
    }

    void aTransitionThatLeavesThePageKeepsItsPlaceInTheWholeChart() {
        DrawingRig rig(intoP);
        rig.canvas.bench().openPage("p");
        const QPoint dropped = rig.label("go") + QPoint(0, 80);
        drag(rig.view(), rig.label("go"), dropped);
        QVERIFY(rectOn(rig.canvas, "go").contains(dropped));
        QCOMPARE(rig.selected(), std::vector<Id>{"go"});
        QCOMPARE(rig.document.chart().layout.differences(readChart(rig.firstBytes)->chart.layout),
                 std::vector<Id>{"go@p"});
        QCOMPARE(shownGrips(rig.canvas.bench()).size(), std::size_t{1});
        pressKey(&rig.canvas, Qt::Key_Delete);
        QVERIFY(!rig.document.chart().layout.find("go@p"));
    }
};

STATEWICK_SUITE(FoldedGesturesTest)
#include "folded_gestures_test.moc"
