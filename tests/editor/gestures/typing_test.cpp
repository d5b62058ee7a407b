#include "core/chart/edits/state_edits.h"
#include "core/chart/label.h"
#include "tests/editor/canvas/canvas_rig.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

using namespace statewick;
using namespace statewick::test;

class TypingTest : public QObject {
    Q_OBJECT

private slots:
    void doubleClickAddsAStateAndNamesIt() {
        CanvasRig rig;
        const QPoint spot = rig.nowhere();
        const QRect other = rig.rect("A");
        doubleClick(rig.view(), spot);
        rig.enter("Flee");
        QVERIFY(rig.has("Flee"));
        QVERIFY(rig.rect("Flee").contains(spot));
        QCOMPARE(rig.rect("A"), other);
        QVERIFY(rig.document.selection() == std::vector{Element::state(rig.id("Flee"))});
        QVERIFY(rig.undoesInOneStep());
    }

    void theFirstStateOfAnEmptyChartAppearsUnderThePointer() {
        CanvasRig rig({newChart("New")});
        doubleClick(rig.view(), {200, 150});
        rig.enter("Idle");
        QVERIFY(rig.rect("Idle").contains(200, 150));
    }

    void doubleClickInsideAContainerAddsAChild() {
        CanvasRig rig;
        doubleClick(rig.view(), {rig.rect("X").center().x(), rig.rect("Y").center().y()});
        rig.enter("Z");
        QVERIFY(rig.has("P/Z"));
        QVERIFY(rig.undoesInOneStep());
    }

    void escapeTakesANewStateBack() {
        CanvasRig rig;
        doubleClick(rig.view(), rig.nowhere());
        QVERIFY(rig.has("State"));
        typeText(rig.view(), "Fl");
        pressKey(rig.view(), Qt::Key_Escape);
        QVERIFY(rig.isUntouched());
        QCOMPARE(rig.document.undoStack().count(), 0);
    }

    void creatingIsOneStepThoughAPanelClosesSteps() {
        CanvasRig rig;
        connect(&rig.document, &ChartDocument::selectionChanged, &rig.document, &ChartDocument::closeStep);
        doubleClick(rig.view(), rig.nowhere());
        pressKey(rig.view(), Qt::Key_Escape);
        QVERIFY(rig.isUntouched());
        drag(rig.view(), rig.handle("C"), rig.nowhere());
        rig.enter("die");
        rig.enter("Dead");
        QVERIFY(rig.undoesInOneStep());
    }

    void aClickElsewhereKeepsWhatWasTyped() {
        CanvasRig rig;
        doubleClick(rig.view(), rig.at("A"));
        typeText(rig.view(), "Alert");
        click(rig.view(), rig.nowhere());
        QCOMPARE(rig.lastTransition().from, References{"Alert"});
        QVERIFY(rig.undoesInOneStep());
    }

    void keysOpenTheSelectionForTyping() {
        for (const Qt::Key key : {Qt::Key_F2, Qt::Key_Return}) {
            CanvasRig rig;
            click(rig.view(), rig.at("P"));
            pressKey(rig.view(), key);
            rig.enter("Patrol");
            QVERIFY(rig.has("Patrol/X"));
            QVERIFY(rig.undoesInOneStep());
        }
    }

    void aTakenNameIsRefusedAndCanBeCorrected() {
        CanvasRig rig;
        const QSignalSpy refusals(&rig.document, &ChartDocument::refused);
        doubleClick(rig.view(), rig.at("A"));
        rig.enter("B");
        QCOMPARE(refusals.count(), 1);
        QVERIFY(rig.field() && rig.field()->property("invalid").toBool());
        rig.enter("2");
        QVERIFY(rig.has("B2"));
        QVERIFY(rig.undoesInOneStep());
    }

    void aLabelIsEditedInPlace() {
        CanvasRig rig;
        doubleClick(rig.view(), rectOn(rig.canvas, "go").center());
        QCOMPARE(rig.field()->text(), "go");
        rig.enter("hit [hp > 0] / hp -= 1");
        QCOMPARE(rig.lastTransition().guard, "hp > 0");
        QCOMPARE(labelText(rig.lastTransition()), "hit [hp > 0] / hp -= 1");
        QVERIFY(rig.undoesInOneStep());
    }

    void escapeLeavesALabelAlone() {
        CanvasRig rig;
        doubleClick(rig.view(), rectOn(rig.canvas, "go").center());
        typeText(rig.view(), "stop");
        pressKey(rig.view(), Qt::Key_Up);
        pressKey(rig.view(), Qt::Key_Escape);
        QVERIFY(rig.isUntouched());
    }

    void theFieldClosesWhenItsStateIsUndone() {
        CanvasRig rig;
        doubleClick(rig.view(), rig.nowhere());
        typeText(rig.view(), "Gone");
        rig.document.undoStack().undo();
        pressKey(rig.view(), Qt::Key_Return);
        QVERIFY(rig.isUntouched());
    }
};

STATEWICK_SUITE(TypingTest)
#include "typing_test.moc"
