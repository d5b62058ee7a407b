#include "tests/editor/canvas/canvas_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class NavigatingTest : public QObject {
    Q_OBJECT

private slots:
    void theWheelZoomsAtThePointer() {
        CanvasRig rig;
        const QPoint corner = rig.rect("Y").topLeft();
        const int width = rig.rect("Y").width();
        turnWheel(rig.view(), corner, 4);
        QVERIFY(rig.rect("Y").width() > width * 1.5);
        QVERIFY((rig.rect("Y").topLeft() - corner).manhattanLength() <= 2);
    }

    void middleRightAndSpaceDragsPan() {
        CanvasRig rig;
        const QRect before = rig.rect("A");
        const QPoint step(15, 25);
        drag(rig.view(), rig.at("B"), rig.at("B") + step, {}, Qt::MiddleButton);
        drag(rig.view(), rig.at("B"), rig.at("B") + step, {}, Qt::RightButton);
        QTest::keyPress(rig.canvas.windowHandle(), Qt::Key_Space);
        drag(rig.view(), rig.at("B"), rig.at("B") + step);
        QTest::keyRelease(rig.canvas.windowHandle(), Qt::Key_Space);
        QCOMPARE(rig.rect("A"), before.translated(3 * step));
        QVERIFY(!QApplication::activePopupWidget());
        QVERIFY(rig.isUntouched());
    }

    void keysFrameTheSelectionAndEverything() {
        CanvasRig rig;
        const QRect fitted = rig.rect("Y");
        click(rig.view(), rig.at("Y"));
        pressKey(rig.view(), Qt::Key_F);
        QVERIFY((rig.rect("Y").center() - rig.view()->rect().center()).manhattanLength() <= 3);
        pressKey(rig.view(), Qt::Key_A);
        QCOMPARE(rig.rect("Y"), fitted);
    }

    void aChartIsFittedButNeverEnlarged() {
        CanvasRig rig;
        QCOMPARE(rig.canvas.transform().m11(), 1.0);
        rig.canvas.resize(400, 300);
        QTRY_VERIFY(rig.view()->rect().contains(rig.rect("A") | rig.rect("P")));
    }

    void revealScrollsToAnElement() {
        CanvasRig rig;
        rig.canvas.zoomBy(4);
        QVERIFY(!rig.view()->rect().intersects(rectOn(rig.canvas, "go")));
        rig.canvas.reveal(Element::transition("go"));
        QVERIFY(rig.view()->rect().contains(rectOn(rig.canvas, "go")));
    }
};

STATEWICK_SUITE(NavigatingTest)
#include "navigating_test.moc"
