#include "editor/theme/theme.h"
#include "tests/editor/canvas/canvas_rig.h"
#include "tests/support/suite.h"

#include <QHelpEvent>
#include <QScreen>
#include <QSignalSpy>
#include <QToolTip>

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class OverlaysTest : public QObject {
    Q_OBJECT

    static int pixelsOf(CanvasRig& rig, const QRect& area, const QColor& colour) {
        const QImage image = rig.view()->grab(area).toImage();
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                count += image.pixelColor(x, y) == colour ? 1 : 0;
            }
        }
        return count;
    }

private slots:
    void aBadgeIsPaintedAndItsTextStaysText() {
        CanvasRig rig;
        const QRect corner(rig.rect("B").topRight() - QPoint(30, 15), QSize(30, 30));
        QCOMPARE(pixelsOf(rig, corner, theme().error), 0);
        rig.canvas.setBadges({{"b", {Badge::Level::Error, "<b>no way out</b>"}}});
        QVERIFY(pixelsOf(rig, corner, theme().error) > 50);
        QHelpEvent hover(QEvent::ToolTip, rig.at("B"), rig.view()->mapToGlobal(rig.at("B")));
        QApplication::sendEvent(rig.view(), &hover);
        QVERIFY(QToolTip::text().contains("&lt;b&gt;no way out"));
        QToolTip::hideText();
    }

    void aChangeIsPaintedThoughAnotherPaintComesFirst() {
        CanvasRig rig;
        QCoreApplication::processEvents();
        const QRect corner(rig.rect("B").topRight() - QPoint(30, 15), QSize(30, 30));
        rig.canvas.setBadges({{"b", {Badge::Level::Error, "no way out"}}});
        rig.view()->repaint(0, 0, 2, 2);
        const auto onScreen = [&] {
            return rig.canvas.screen()->grabWindow(rig.canvas.winId()).copy(corner).toImage();
        };
        QTRY_COMPARE(onScreen().convertToFormat(QImage::Format_RGB32),
                     rig.view()->grab(corner).toImage().convertToFormat(QImage::Format_RGB32));
    }

    void onlyTheLineOfTheActualSourceIsLit() {
        CanvasRig rig;
        drag(rig.view(), rig.handle("C"), rectOn(rig.canvas, "go").center());
        rig.document.select({});
        RunOverlay run;
        run.taken = {{"go", "c"}};
        run.activeStates = {"b"};
        rig.canvas.setRunOverlay(run);
        const auto litAround = [&](const char* state) {
            return pixelsOf(rig, rig.rect(state).adjusted(-8, -8, 8, 8), theme().success);
        };
        QVERIFY(litAround("C") > 0);
        QCOMPARE(litAround("A"), 0);
        QVERIFY(litAround("B") > 100);
        rig.canvas.setRunOverlay({});
        QCOMPARE(litAround("B"), 0);
    }

    void onlyTheLineOfAnActiveSourceIsBright() {
        CanvasRig rig;
        drag(rig.view(), rig.handle("C"), rectOn(rig.canvas, "go").center());
        RunOverlay run;
        run.enabled = {"go"};
        run.activeStates = {"a"};
        rig.canvas.setRunOverlay(run);
        QCOMPARE(rig.canvas.chartScene().looks().of("go").idleSources, std::vector<Id>{"c"});
    }

    void aNewSerialPulses() {
        CanvasRig rig;
        const auto look = [&] { return rig.canvas.chartScene().looks().of("go"); };
        RunOverlay run;
        rig.canvas.setRunOverlay(run);
        QVERIFY(look().isDimmed);
        run.taken = {{"go", "a"}};
        run.serial = 1;
        rig.canvas.setRunOverlay(run);
        QTRY_VERIFY(look().pulse > 0);
        QVERIFY(!look().isDimmed);
        QTRY_COMPARE(look().pulse, 0.0);
    }

    void aRunningChartTakesClicksButNoEdits() {
        CanvasRig rig;
        const QSignalSpy clicks(&rig.canvas, &Canvas::transitionClicked);
        rig.canvas.setRunOverlay(RunOverlay());
        doubleClick(rig.view(), rectOn(rig.canvas, "go").center());
        QCOMPARE(clicks.count(), 2);
        doubleClick(rig.view(), rig.nowhere());
        drag(rig.view(), rig.handle("A"), rig.at("C"));
        click(rig.view(), rig.at("A"));
        QVERIFY(rig.document.selection() == std::vector{Element::state("a")});
        for (const Qt::Key key : {Qt::Key_Delete, Qt::Key_F2, Qt::Key_Down}) {
            pressKey(rig.view(), key);
        }
        QVERIFY(rig.isUntouched());
    }

    void aSelectedWildcardTintsTheStatesThatItLeaves() {
        CanvasRig rig(example("guard"));
        const auto& transitions = *rig.document.chart().transitions;
        const auto wildcard =
            std::ranges::find_if(transitions, [](const auto& one) { return !one->except.empty(); });
        rig.document.select({Element::transition((*wildcard)->id)});
        const auto isTinted = [&](const char* state) {
            return rig.canvas.chartScene().looks().of(rig.id(state)).isTinted;
        };
        QVERIFY(isTinted("Gate") && isTinted("Search"));
        QVERIFY(!isTinted("Chat") && !isTinted("Drawn"));
    }
};

STATEWICK_SUITE(OverlaysTest)
#include "overlays_test.moc"
