#include "core/drawing/edits/route_edits.h"
#include "editor/commands/command.h"
#include "editor/document/clipboard.h"
#include "editor/gestures/workbench.h"
#include "editor/painting/painting.h"
#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class BendingTest : public QObject {
    Q_OBJECT

    static const LineShape& arrowOf(DrawingRig& rig, const Id& transition = "go", const Id& target = "b") {
        return *lineTo(rig.document.index(), rig.canvas.chartScene().drawing(), {transition, target, true});
    }

    static std::vector<QPoint> bendsOf(DrawingRig& rig) {
        std::vector<QPoint> points;
        for (const Point bend : arrowOf(rig).bends) {
            points.push_back(rig.canvas.mapFromScene(toQt(bend)));
        }
        return points;
    }

    /// Pulls the line into B upward, and says to where.
    static QPoint bend(DrawingRig& rig) {
        const QPoint onLine = rig.label("go") + QPoint(45, 1);
        drag(rig.view(), onLine, onLine + QPoint(0, -90));
        return onLine + QPoint(0, -90);
    }

private slots:
    void theKeyboardBendsTheArrow() {
        DrawingRig rig;
        rig.document.select({Element::transition("go")});
        const int level = arrowOf(rig).points.front().y;
        for (int press = 0; press < 5; ++press) {
            rig.key(Qt::Key_Up, Qt::ControlModifier);
        }
        QCOMPARE(arrowOf(rig).bends.size(), 1U);
        QCOMPARE(arrowOf(rig).bends.front().y, level - 40);
        QVERIFY(rig.undoesInOneStep());
    }

    void aDraggedLinePassesThroughThePointer() {
        DrawingRig rig;
        const QPoint label = rig.label("go");
        const QPoint through = bend(rig);
        QCOMPARE(bendsOf(rig), std::vector{through});
        QCOMPARE(rig.label("go"), label);
        QCOMPARE(rig.selected(), std::vector<Id>{"go"});
        QVERIFY(rig.undoesInOneStep());
    }

    void aBendMovesAndADoubleClickRemovesIt() {
        DrawingRig rig;
        const std::vector<LineShape> straight = rig.canvas.chartScene().transitionShape("go")->lines;
        const QPoint first = bend(rig);
        const QPoint second = first + QPoint(20, -30);
        drag(rig.view(), first, second);
        QCOMPARE(bendsOf(rig), std::vector{second});
        doubleClick(rig.view(), second);
        QVERIFY(rig.placement("go").bends.empty());
        QVERIFY(rig.canvas.chartScene().transitionShape("go")->lines == straight);
        QVERIFY(!rig.field());
    }

    void resettingTheRoutesOfEverythingFreesEveryLabel() {
        DrawingRig rig("{`id`: `go`, `from`: `A`, `on`: `go`, `to`: `B`}, {`id`: `in`, `from`: `X`, `on`: "
                       "`go`, `to`: `Y`}",
                       "`go`: {`along`: 0, `across`: 60, `w`: 70}, `in`: {`along`: 5, `across`: 0}");
        rig.canvas.selectAll();
        const Command& reset = *findCommand("reset-route");
        QVERIFY(reset.isEnabled(rig.canvas.bench()));
        reset.run(rig.canvas.bench());
        QVERIFY(!rig.document.chart().layout.find("go") && !rig.document.chart().layout.find("in"));
    }

    void aSecondBendKeepsItsOrderAlongTheLine() {
        DrawingRig rig;
        const QPoint first = bend(rig);
        const std::vector<Point>& points = arrowOf(rig).points;
        const Point nearTheEnd = Rect::between(points.back(), points[points.size() - 2]).centre();
        const QPoint second = rig.rect("B").topRight() + QPoint(40, -60);
        click(rig.view(), rig.nowhere());
        drag(rig.view(), rig.canvas.mapFromScene(toQt(nearTheEnd)), second);
        QCOMPARE(bendsOf(rig), (std::vector{first, second}));
    }

    void escapeLeavesTheLineStraight() {
        DrawingRig rig;
        beginDrag(rig.view(), rig.label("go") + QPoint(45, 1), rig.nowhere());
        QCOMPARE(rig.sketch().grips.size(), std::size_t{1});
        rig.key(Qt::Key_Escape);
        releaseMouse(rig.view(), rig.nowhere());
        QVERIFY(rig.isUntouched());
    }

    void resetRouteRemovesEveryBend() {
        DrawingRig rig;
        bend(rig);
        QVERIFY(rig.choose(rig.label("go"), {"Reset Route"}));
        QCOMPARE(writeChart(rig.document.chart()), rig.firstBytes);
    }

    void bendsStayWhenASourceJoins() {
        DrawingRig rig;
        const QPoint through = bend(rig);
        drag(rig.view(), rig.handle("C"), rig.label("go"));
        QCOMPARE(rig.transition("go").from, (References{"A", "C"}));
        QVERIFY((bendsOf(rig).at(0) - through).manhattanLength() <= 2);
    }

    void bendsGoWithTheirEnd() {
        DrawingRig rig("{`id`: `go`, `from`: [`A`, `C`], `on`: `go`, `to`: `B`}",
                       "`go`: {`bends`: [{`from`: `c`, `along`: 0, `across`: 150},"
                       "                 {`to`: `b`, `along`: 70, `across`: -70}]}");
        rig.select({rig.at("C")});
        rig.key(Qt::Key_Delete);
        QVERIFY(rig.placement("go").bends == (std::vector<Bend>{{"b", true, 70, -70}}));
    }

    void bendsFollowACopy() {
        DrawingRig rig;
        bend(rig);
        rig.select({rig.at("A"), rig.at("B")});
        duplicateSelection(rig.document);
        Bend expected = rig.placement("go").bends.at(0);
        QCOMPARE(expected.state, "b");
        expected.state = rig.id("B 2");
        QVERIFY(rig.placement(rig.lastTransition().id).bends == std::vector{expected});
    }
};

STATEWICK_SUITE(BendingTest)
#include "bending_test.moc"
