#include "tests/editor/assist/writing_rig.h"
#include "tests/support/suite.h"

#include <QCheckBox>
#include <QTreeWidget>

using namespace statewick;
using namespace statewick::test;

class NamingTest : public QObject {
    Q_OBJECT

    static int listedUsages() {
        const QWidget* popup = QApplication::activePopupWidget();
        return popup ? popup->findChild<QTreeWidget*>()->topLevelItemCount() : 0;
    }

private slots:
    void f2RenamesTheNameAtTheCursor() {
        WritingRig rig;
        rig.clickLabel(0);
        rig.putCursorIn("Only if", 2);
        rig.key(Qt::Key_F2);
        rig.answer("hp", Qt::Key_Escape);
        QVERIFY(rig.isUntouched());

        rig.putCursorIn("Only if", 2);
        rig.key(Qt::Key_F2);
        rig.answer("2");
        QVERIFY(rig.showsText("cannot be written in an expression"));
        rig.answer({}, Qt::Key_Backspace);
        rig.answer("hp");
        QCOMPARE(rig.label(1), "hit [event.damage > 1 and hp > 3] / hp -= 1");
        QCOMPARE(qobject_cast<TextField*>(rig.find("Only if"))->text(), "hp > 3");
        QVERIFY(rig.undoesInOneStep());
    }

    void f2InALabelKeepsWhatWasTyped() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("hit / health = event.damage");
        rig.key(Qt::Key_F2);
        rig.answer("force");
        QCOMPARE(rig.label(0), "hit / health = event.force");
        QCOMPARE(rig.transition(1).guard, "event.force > 1 and health > 3");
    }

    void renamingAParamInItsFormReachesItsUses() {
        WritingRig rig;
        rig.clickRow("Outline", "hit");
        rig.fill("Param name", "force");
        QCOMPARE(rig.transition(1).guard, "event.force > 1 and health > 3");
        QVERIFY(rig.undoesInOneStep());
    }

    void aGuardIsExtractedAndReplacesItsTwins() {
        WritingRig rig;
        rig.clickLabel(0);
        rig.shortcut(Qt::Key_X, Qt::ControlModifier | Qt::ShiftModifier);
        rig.answer("fit", Qt::Key_Escape);
        QVERIFY(rig.isUntouched());

        rig.press("Make it a named guard…");
        rig.answer("fit");
        QCOMPARE(rig.label(0), "noise [fit]");
        QCOMPARE(rig.transition(1).guard, "event.damage > 1 and fit");
        QCOMPARE(rig.chart().declared(DeclarationKind::Guard).at(0).code, "health > 3");
        QVERIFY(!rig.find("Make it a named guard…"));
        QVERIFY(rig.undoesInOneStep());
    }

    void aSelectedPieceIsExtractedAloneIfWanted() {
        WritingRig rig;
        rig.clickLabel(1);
        rig.putCursorIn("Only if", 17);
        rig.shortcut(Qt::Key_End, Qt::ControlModifier | Qt::ShiftModifier);
        rig.shortcut(Qt::Key_X, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(!QApplication::activePopupWidget());

        rig.putCursorIn("Only if", 21);
        rig.shortcut(Qt::Key_End, Qt::ControlModifier | Qt::ShiftModifier);
        rig.shortcut(Qt::Key_X, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget()->findChild<QCheckBox*>(), Qt::Key_Space);
        rig.answer("fit");
        QCOMPARE(rig.transition(1).guard, "event.damage > 1 and fit");
        QCOMPARE(rig.transition(0).guard, "health > 3");
        QVERIFY(rig.undoesInOneStep());
    }

    void anActionIsExtracted() {
        WritingRig rig;
        rig.clickLabel(1);
        rig.press("Make it a named action…");
        rig.answer("bleed");
        QCOMPARE(rig.transition(1).action, "bleed()");
        QCOMPARE(rig.problemCodes(), std::vector<std::string>{});
        QVERIFY(rig.undoesInOneStep());
    }

    void aUsageLeadsToItsPlace() {
        WritingRig rig;
        rig.clickRow("Outline", "health");
        QCOMPARE(rig.control("Find usages").property("text").toString(), "Used in 3 places");
        rig.press("Find usages");
        QCOMPARE(listedUsages(), 3);
        rig.pick("damage");
        QVERIFY(rig.document().selection() == std::vector{Element::transition(rig.transition(1).id)});
        QCOMPARE(rig.field()->accessibleName(), "Only if");
        QCOMPARE(rig.field()->textCursor().position(), 21);

        rig.shortcut(Qt::Key_F12, Qt::ShiftModifier);
        QCOMPARE(listedUsages(), 3);
        rig.answer({}, Qt::Key_Escape);
        rig.clickState("Walk");
        rig.shortcut(Qt::Key_F12, Qt::ShiftModifier);
        QCOMPARE(listedUsages(), 2);
        rig.answer({}, Qt::Key_Escape);
        QVERIFY(rig.isUntouched());
    }
};

STATEWICK_SUITE(NamingTest)
#include "naming_test.moc"
