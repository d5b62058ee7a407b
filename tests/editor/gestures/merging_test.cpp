#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

using namespace statewick;
using namespace statewick::test;

class MergingTest : public QObject {
    Q_OBJECT

    static constexpr const char* twins = "{`id`: `one`, `from`: `A`, `on`: `go`, `to`: `B`},"
                                         "{`id`: `two`, `from`: `C`, `on`: `go`, `to`: `B`}";
    static constexpr const char* wildcard = "{`id`: `any`, `from`: `*`, `on`: `hit`, `to`: `B`}";

private slots:
    void selectedEdgesMerge() {
        DrawingRig rig(twins);
        rig.select({rig.label("one"), rig.label("two")});
        rig.key(Qt::Key_J, Qt::ControlModifier);
        QCOMPARE(rig.order(), std::vector<Id>{"one"});
        QCOMPARE(rig.transition("one").from, (References{"A", "C"}));
        QCOMPARE(rig.selected(), std::vector<Id>{"one"});
        QVERIFY(rig.undoesInOneStep());
    }

    void oneEdgeMergesWithAllThatAreLikeIt() {
        DrawingRig rig(twins);
        QVERIFY(rig.choose(rig.label("two"), {"Merge Transitions"}));
        QCOMPARE(rig.lastTransition().from, (References{"A", "C"}));
        QVERIFY(rig.undoesInOneStep());
    }

    void aRefusedMergeSaysWhy() {
        DrawingRig rig("{`id`: `one`, `from`: `A`, `on`: `go`, `to`: `B`},"
                       "{`id`: `two`, `from`: `C`, `on`: `run`, `to`: `B`}");
        rig.select({rig.label("one"), rig.label("two")});
        rig.key(Qt::Key_J, Qt::ControlModifier);
        QCOMPARE(rig.refusals, QStringList{"the labels 'go' and 'run' differ; make them the same first"});
        QVERIFY(rig.isUntouched());
    }

    void tidyMergesAllTwinsInOneStepAndSaysSo() {
        DrawingRig rig(std::string(twins) +
                       ", {`pairs`: [[`A`, `C`], [`B`, `C`], [`X`, `C`], [`Y`, `C`]], `on`: `hit`},"
                       "{`pairs`: [[`X`, `A`], [`Y`, `A`]], `after`: `1s`}");
        const QSignalSpy said(&rig.document, &Document::done);
        rig.key(Qt::Key_T, Qt::ControlModifier);
        QCOMPARE(rig.order().size(), 3U);
        QCOMPARE(rig.transition(rig.order()[1]).from, References{"*"});
        QCOMPARE(rig.selected(), rig.order());
        rig.key(Qt::Key_T, Qt::ControlModifier);
        QCOMPARE(said.size(), 2);
        QCOMPARE(said[0][0].toString(),
                 "Merged 8 transitions into 3. Any is now the source of one transition. Games that were "
                 "saved earlier may restart the merged timers.");
        QVERIFY(said[1][0].toString().startsWith("Nothing to tidy"));
        QVERIFY(rig.undoesInOneStep());
    }

    void aMultiFromSplits() {
        DrawingRig rig("{`id`: `both`, `from`: [`A`, `C`], `on`: `go`, `to`: `B`}");
        QVERIFY(rig.choose(rig.label("both"), {"Split Transition"}));
        QCOMPARE(rig.transition("both").from, References{"A"});
        QCOMPARE(rig.lastTransition().from, References{"C"});
        QCOMPARE(rig.selected(), rig.order());
        QVERIFY(rig.undoesInOneStep());
    }

    void priorityPassesTheNextCompetitor() {
        DrawingRig rig("{`id`: `one`, `from`: `A`, `on`: `go`, `to`: `B`},"
                       "{`id`: `other`, `from`: `A`, `on`: `run`, `to`: `X`},"
                       "{`id`: `two`, `from`: `A`, `on`: `go`, `to`: `C`}");
        rig.select({rig.label("two")});
        rig.key(Qt::Key_BracketRight, Qt::ControlModifier);
        QVERIFY(rig.isUntouched());
        rig.key(Qt::Key_BracketLeft, Qt::ControlModifier);
        QCOMPARE(rig.order(), (std::vector<Id>{"two", "one", "other"}));
        QVERIFY(rig.undoesInOneStep());
        QVERIFY(rig.choose(rig.label("one"), {"Try Later"}));
        QCOMPARE(rig.order(), (std::vector<Id>{"other", "two", "one"}));
    }

    void droppingOnAWildcardTogglesAnException() {
        DrawingRig rig(wildcard);
        drag(rig.view(), rig.handle("C"), rig.label("any"));
        QCOMPARE(rig.transition("any").except, References{"C"});
        QCOMPARE(rig.transition("any").from, References{"*"});
        QCOMPARE(rig.document.undoStack().count(), 1);
        drag(rig.view(), rig.handle("C"), rig.label("any"));
        QVERIFY(rig.transition("any").except.empty());
    }

    void escapeOverAWildcardMakesNoException() {
        DrawingRig rig(wildcard);
        beginDrag(rig.view(), rig.handle("C"), rig.label("any"));
        QCOMPARE(rig.canvas.chartScene().emphasis().target, "any");
        rig.key(Qt::Key_Escape);
        releaseMouse(rig.view(), rig.label("any"));
        QVERIFY(rig.isUntouched());
    }

    void aStateThatAWildcardNeverCoversIsRefused() {
        DrawingRig rig("{`id`: `any`, `from`: `P/*`, `on`: `hit`, `to`: `Y`}");
        drag(rig.view(), rig.handle("C"), rig.label("any"));
        QCOMPARE(rig.refusals.size(), 1);
        QVERIFY(rig.isUntouched());
    }

    void selectedStatesBecomeExceptions() {
        DrawingRig rig(wildcard);
        rig.select({rig.label("any"), rig.at("C"), rig.at("X")});
        rig.key(Qt::Key_X);
        QCOMPARE(rig.transition("any").except, (References{"C", "P/X"}));
        QVERIFY(rig.undoesInOneStep());
    }
};

STATEWICK_SUITE(MergingTest)
#include "merging_test.moc"
