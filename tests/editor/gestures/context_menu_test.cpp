#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class ContextMenuTest : public QObject {
    Q_OBJECT

private slots:
    void addsEachKindOfState() {
        const std::pair<const char*, StateKind> entries[] = {{"Add State", StateKind::Ordinary},
                                                             {"Add Final State", StateKind::Final},
                                                             {"Add Choice", StateKind::Choice},
                                                             {"Add History", StateKind::History},
                                                             {"Add Parallel State", StateKind::Parallel}};
        for (const auto& [text, kind] : entries) {
            DrawingRig rig;
            QVERIFY(rig.choose(rig.nowhere(), {text}));
            rig.enter("New");
            QCOMPARE(rig.state("New").kind, kind);
            QVERIFY(rig.undoesInOneStep());
        }
    }

    void addsAChild() {
        DrawingRig rig;
        QVERIFY(rig.choose(rig.at("C"), {"Add Child"}));
        rig.enter("Inner");
        QVERIFY(rig.has("C/Inner"));
        QVERIFY(rig.undoesInOneStep());
    }

    void makesInitial() {
        DrawingRig rig;
        QVERIFY(rig.choose(rig.at("Y"), {"Make Initial"}));
        QCOMPARE(rig.state("P").initial, References{"P/Y"});
        QVERIFY(rig.undoesInOneStep());
    }

    void changesKind() {
        DrawingRig rig;
        QVERIFY(rig.choose(rig.at("B"), {"Change Kind…"}));
        QVERIFY(rig.pick("final"));
        QCOMPARE(rig.state("B").kind, StateKind::Final);
        QVERIFY(rig.undoesInOneStep());
    }

    void addsATransitionFromAny() {
        DrawingRig rig;
        QVERIFY(rig.choose(rig.at("Y"), {"Add Transition from Any"}));
        rig.enter("reset");
        QCOMPARE(rig.lastTransition().from, References{"P/*"});
        QCOMPARE(rig.lastTransition().to, References{"P/Y"});
        QVERIFY(rig.rect("P").contains(rectOn(rig.canvas, rig.lastTransition().id)));
        QVERIFY(rig.undoesInOneStep());
    }

    void addsATransitionThatStays() {
        DrawingRig rig;
        QVERIFY(rig.choose(rig.at("C"), {"Add Transition That Stays"}));
        rig.enter("hit / hp -= 1");
        QVERIFY(rig.lastTransition().to.empty());
        QVERIFY(rig.rect("C").contains(rectOn(rig.canvas, rig.lastTransition().id)));
        QVERIFY(rig.undoesInOneStep());
    }

    void offersOnlyWhatApplies() {
        DrawingRig rig;
        QVERIFY(!rig.choose(rig.at("A"), {"Make Initial"}));
        QVERIFY(!rig.choose(rig.label("go"), {"Split Transition"}));
        QVERIFY(rig.isUntouched());
    }

    void copiesAndPastesWhereThePointerIs() {
        DrawingRig rig;
        const QPoint spot = rig.nowhere();
        QVERIFY(rig.choose(rig.at("Y"), {"Copy"}));
        QVERIFY(rig.choose(spot, {"Paste Here"}));
        QVERIFY(rig.has("Y") && rig.has("P/Y"));
        QVERIFY((rectOn(rig.canvas, rig.selected().at(0)).topLeft() - spot).manhattanLength() < 50);
        QVERIFY(rig.undoesInOneStep());
    }

    void renamesAndDeletes() {
        DrawingRig rig;
        QVERIFY(rig.choose(rig.at("C"), {"Rename"}));
        rig.enter("Calm");
        QVERIFY(rig.has("Calm"));
        QVERIFY(rig.choose(rectOn(rig.canvas, "go").center(), {"Delete"}));
        QVERIFY(rig.document.chart().transitions->empty());
    }
};

STATEWICK_SUITE(ContextMenuTest)
#include "context_menu_test.moc"
