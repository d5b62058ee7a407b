#include "editor/commands/folding.h"
#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class ArrangingTest : public QObject {
    Q_OBJECT

private slots:
    void groupingKeepsPlacesAndAsksForAName() {
        DrawingRig rig;
        const QRect first = rig.rect("A");
        const QRect second = rig.rect("B");
        rig.select({rig.at("B"), rig.at("A")});
        rig.key(Qt::Key_G, Qt::ControlModifier);
        rig.enter("Calm");
        QCOMPARE(rig.rect("Calm/A"), first);
        QCOMPARE(rig.rect("Calm/B"), second);
        QCOMPARE(rig.selected(), std::vector{rig.id("Calm")});
        QVERIFY(rig.undoesInOneStep());
    }

    void aStateBetweenTheMembersMakesWay() {
        DrawingRig rig;
        const QRect member = rig.rect("C");
        rig.select({rig.at("B"), rig.at("C")});
        rig.key(Qt::Key_G, Qt::ControlModifier);
        rig.enter("Calm");
        QCOMPARE(rig.rect("C"), member);
        QVERIFY(!rig.rect("A").intersects(rig.rect("Calm")));
    }

    void escapeAtTheNameTakesTheGroupBack() {
        DrawingRig rig;
        rig.select({rig.at("X"), rig.at("Y")});
        rig.key(Qt::Key_G, Qt::ControlModifier);
        QVERIFY(rig.has("P/Group/Y"));
        rig.key(Qt::Key_Escape);
        QVERIFY(rig.isUntouched());
        QCOMPARE(rig.selected(), (std::vector<Id>{"x", "y"}));
    }

    void ungroupingKeepsPlaces() {
        DrawingRig rig;
        const QRect child = rig.rect("Y");
        rig.select({rig.at("P")});
        rig.key(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(rig.has("Y") && !rig.has("P"));
        QCOMPARE(rig.rect("Y"), child);
        QVERIFY(!rig.document.chart().layout.find("p"));
        QCOMPARE(rig.selected(), (std::vector<Id>{"x", "y"}));
        QVERIFY(rig.undoesInOneStep());
    }

    void aligns_data() {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QPoint>("cornerOfB");
        QTest::addColumn<QPoint>("cornerOfC");
        // B is 84 by 36 at (260, 0), and C is 120 by 60 at (0, 400).
        QTest::newRow("left") << "Left Edges" << QPoint(0, 0) << QPoint(0, 400);
        QTest::newRow("centre") << "Centres, in a Column" << QPoint(130, 0) << QPoint(112, 400);
        QTest::newRow("right") << "Right Edges" << QPoint(260, 0) << QPoint(224, 400);
        QTest::newRow("top") << "Top Edges" << QPoint(260, 0) << QPoint(0, 0);
        QTest::newRow("middle") << "Centres, in a Row" << QPoint(260, 212) << QPoint(0, 200);
        QTest::newRow("bottom") << "Bottom Edges" << QPoint(260, 424) << QPoint(0, 400);
    }

    void aligns() {
        QFETCH(QString, entry);
        DrawingRig rig("", "`a`: {`x`: 0, `y`: -100}, `c`: {`x`: 0, `y`: 400, `w`: 120, `h`: 60}");
        rig.select({rig.at("B"), rig.at("C")});
        QVERIFY(rig.choose(rig.at("B"), {"Align", entry}));
        QTEST(rig.canvas.chartScene().boxOf("b").topLeft().toPoint(), "cornerOfB");
        QTEST(rig.canvas.chartScene().boxOf("c").topLeft().toPoint(), "cornerOfC");
        QVERIFY(rig.undoesInOneStep());
    }

    void alignedStatesThatWouldOverlapStayInLine() {
        DrawingRig rig("");
        rig.select({rig.at("A"), rig.at("B")});
        QVERIFY(rig.choose(rig.at("B"), {"Align", "Left Edges"}));
        QCOMPARE(rig.rect("B").left(), rig.rect("A").left());
        QVERIFY(rig.rect("B").top() > rig.rect("A").bottom());
    }

    void distributes() {
        const std::string layout = "`b`: {`x`: 100, `y`: 50}, `c`: {`x`: 300, `y`: 400}";
        DrawingRig rig("", layout);
        rig.select({rig.at("A"), rig.at("B"), rig.at("C")});
        QVERIFY(rig.choose(rig.at("B"), {"Align", "Distribute Across"}));
        QCOMPARE(rig.rect("B").topLeft() - rig.rect("A").topLeft(), QPoint(150, 50));
        QVERIFY(rig.undoesInOneStep());
        QVERIFY(rig.choose(rig.at("B"), {"Align", "Distribute Down"}));
        QCOMPARE(rig.rect("B").topLeft() - rig.rect("A").topLeft(), QPoint(100, 200));
    }

    void aGuideShowsWhileAnEdgeSnaps() {
        DrawingRig rig("", "`c`: {`x`: 0, `y`: 160, `w`: 140}");
        const QPoint to = rig.at("C") + QPoint(207, 100);
        beginDrag(rig.view(), rig.at("C"), to);
        QCOMPARE(rig.sketch().guides.size(), std::size_t{1});
        QCOMPARE(rig.sketch().guides.front().x1(), 344);
        moveMouse(rig.view(), to + QPoint(0, 1), Qt::AltModifier);
        QVERIFY(rig.sketch().guides.empty());
        QCOMPARE(rig.rect("C").right(), rig.rect("B").right() + 3);
        releaseMouse(rig.view(), to);
        QCOMPARE(rig.rect("C").right(), rig.rect("B").right());
        QVERIFY(rig.sketch().guides.empty());
    }

    void aCornerResizes() {
        DrawingRig rig;
        const QRect before = rig.rect("C");
        rig.select({rig.at("C")});
        QTRY_COMPARE(rig.sketch().grips.size(), std::size_t{4});
        drag(rig.view(), before.bottomRight(), before.bottomRight() + QPoint(60, 40));
        QCOMPARE(rig.rect("C"), before.adjusted(0, 0, 60, 40));
        QVERIFY(rig.undoesInOneStep());
    }

    void aBorderMovesOneSideAndStopsAtTheContents() {
        DrawingRig rig;
        const QRect before = rig.rect("B");
        const QPoint top(before.center().x(), before.top());
        rig.select({rig.at("B")});
        drag(rig.view(), top, top + QPoint(25, -50));
        QCOMPARE(rig.rect("B"), before.adjusted(0, -50, 0, 0));
        drag(rig.view(), top - QPoint(0, 50), top + QPoint(0, 200));
        QCOMPARE(rig.rect("B"), before);
        QCOMPARE(writeChart(rig.document.chart()), rig.firstBytes);
    }

    void aParentGrowsAndFitsAgain() {
        DrawingRig rig;
        const QRect before = rig.rect("P");
        rig.select({rig.at("P")});
        drag(rig.view(), before.bottomRight(), before.bottomRight() + QPoint(30, 70));
        QCOMPARE(rig.rect("P"), before.adjusted(0, 0, 30, 70));
        QVERIFY(rig.choose(rig.at("P"), {"Fit to Contents"}));
        QCOMPARE(rig.rect("P"), before);
    }

    void aNeighbourMakesWayForAGrowingState() {
        DrawingRig rig;
        const QRect before = rig.rect("C");
        rig.select({rig.at("C")});
        drag(rig.view(), before.topLeft(), before.topLeft() - QPoint(0, 150));
        QCOMPARE(rig.rect("C"), before.adjusted(0, -150, 0, 0));
        QVERIFY(!rig.rect("A").intersects(rig.rect("C")));
    }

    void aParentPulledFromItsTopLeftLeavesItsContentsWhereTheyAre() {
        DrawingRig rig("{`id`: `any`, `from`: `P/*`, `on`: `hit`, `do`: `log 1`}",
                       "`any`: {`along`: 90, `across`: 130}, `n`: {`x`: 30, `y`: 190, `w`: 80, `note`: `Hi`, "
                       "`in`: `p`}");
        const auto contents = [&] {
            return QList<QRect>{rig.rect("X"), rig.rect("Y"), rectOn(rig.canvas, "any"), rig.noteRect("n")};
        };
        const QRect before = rig.rect("P");
        const QList<QRect> held = contents();
        const QPoint corner = before.topLeft() - QPoint(50, 30);
        rig.select({rig.at("P")});
        beginDrag(rig.view(), before.topLeft(), corner);
        QCOMPARE(rig.rect("P"), before.adjusted(-50, -30, 0, 0));
        QCOMPARE(contents(), held);
        releaseMouse(rig.view(), corner);
        QCOMPARE(rig.rect("P"), before.adjusted(-50, -30, 0, 0));
        QCOMPARE(contents(), held);

        // It collapses at its own corner, and pushing in stops at what it holds.
        toggleFold(rig.canvas.bench(), "p");
        QCOMPARE(rig.rect("P").topLeft(), corner);
        QVERIFY(rig.rect("P").height() < before.height());
        rig.document.undo();
        drag(rig.view(), corner, before.center());
        QCOMPARE(rig.rect("P"), before);
        QCOMPARE(contents(), held);
        QCOMPARE(rig.document.undoStack().index(), 2);
        rig.document.undo();
        rig.document.undo();
        QCOMPARE(writeChart(rig.document.chart()), rig.firstBytes);
    }

    void aSideSnapsToThatOfANeighbour() {
        DrawingRig rig;
        const QRect before = rig.rect("C");
        const QPoint side(before.right() + 1, before.bottom() - 5);
        const QPoint nearly(rig.rect("B").right() + 4, side.y());
        rig.select({rig.at("C")});
        beginDrag(rig.view(), side, nearly);
        QCOMPARE(rig.sketch().guides.size(), std::size_t{1});
        releaseMouse(rig.view(), nearly);
        QCOMPARE(rig.rect("C"), QRect(before.topLeft(), QPoint(rig.rect("B").right(), before.bottom())));
    }

    void escapeEndsAResize() {
        DrawingRig rig;
        const QRect before = rig.rect("C");
        rig.select({rig.at("C")});
        beginDrag(rig.view(), before.bottomRight(), before.bottomRight() + QPoint(60, 40));
        QCOMPARE(rig.rect("C"), before.adjusted(0, 0, 60, 40));
        rig.key(Qt::Key_Escape);
        releaseMouse(rig.view(), rig.nowhere());
        QVERIFY(rig.isUntouched());
    }

    void theViewFollowsADragAtItsEdgeAndEscapeBringsItBack() {
        DrawingRig rig;
        const QRect still = rig.rect("A");
        const QPoint edge(rig.at("C").x(), rig.view()->height() - 2);
        beginDrag(rig.view(), rig.at("C"), edge);
        QTRY_VERIFY(rig.rect("A").top() < still.top() - 50);
        QCOMPARE(rig.at("C"), edge);
        rig.key(Qt::Key_Escape);
        releaseMouse(rig.view(), edge);
        QCOMPARE(rig.rect("A"), still);
        QVERIFY(rig.isUntouched());
    }
};

STATEWICK_SUITE(ArrangingTest)
#include "arranging_test.moc"
