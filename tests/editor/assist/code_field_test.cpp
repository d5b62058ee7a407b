#include "editor/theme/theme.h"
#include "tests/editor/assist/writing_rig.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class CodeFieldTest : public QObject {
    Q_OBJECT

private slots:
    void enterKeepsExactlyWhatWasTyped() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("no [he");
        QVERIFY(rig.rowsOf("Suggestions").front().startsWith("health | int variable"));
        rig.key(Qt::Key_Return);
        QCOMPARE(rig.label(0), "no [he]");
        QVERIFY(!rig.find("Suggestions"));
        QVERIFY(rig.undoesInOneStep());
    }

    void tabTheArrowsAndAClickAccept() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("h");
        rig.key(Qt::Key_Tab);
        rig.type(" [in(");
        rig.key(Qt::Key_Down);
        rig.key(Qt::Key_Down);
        rig.key(Qt::Key_Return);
        rig.type("] / health -= event.");
        rig.clickRow("Suggestions", "damage");
        rig.key(Qt::Key_Return);
        QCOMPARE(rig.label(0), "hit [in(Fight)] / health -= event.damage");
        QVERIFY(rig.undoesInOneStep());
    }

    void aBracketThatACompletionClosedIsNotTypedTwice() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("hit [in(Fig");
        rig.key(Qt::Key_Tab);
        rig.type(") or (not in(Fig");
        rig.key(Qt::Key_Tab);
        rig.type(")]");
        rig.key(Qt::Key_Return);
        QCOMPARE(rig.label(0), "hit [in(Fight) or (not in(Fight))]");
    }

    void escapeClosesTheListFirst() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("h");
        rig.key(Qt::Key_Escape);
        QVERIFY(rig.field() && !rig.find("Suggestions"));
        rig.key(Qt::Key_Escape);
        QVERIFY(!rig.field() && rig.isUntouched());
    }

    void downListsWhatCanBeWritten() {
        WritingRig rig;
        rig.openLabel(0);
        rig.key(Qt::Key_Backspace);
        QVERIFY(!rig.find("Suggestions"));
        rig.key(Qt::Key_Down);
        QCOMPARE(rig.rowsOf("Suggestions").mid(1, 2),
                 (QStringList{"hit | event (damage: int) | ", "after | a delay, as in after 2s | "}));
    }

    void aMistakeIsUnderlinedOnceItsWordIsFinished() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("hit [größe");
        QVERIFY(rig.underlined().isEmpty() && !rig.showsText("is not declared"));
        rig.type(" > 1 and tired]");
        QCOMPARE(rig.underlined(), (QStringList{"größe", "tired"}));
        rig.type(" ");
        QVERIFY(rig.showsText("'tired' is not declared"));
        QCOMPARE(rig.formats().front().format.foreground().color(), theme().accent);
        QVERIFY(rig.isUntouched());
    }

    void aNameIsDeclaredWithOneKeyAndIsOneStepWithItsLabel() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("jump");
        QCOMPARE(rig.rowsOf("Suggestions"), QStringList{"Declare jump | event | Alt+Enter"});
        rig.shortcut(Qt::Key_Return, Qt::AltModifier);
        rig.type(" [seesHero]");
        QCOMPARE(rig.rowsOf("Suggestions").size(), 3);
        rig.clickRow("Suggestions", "game query");
        rig.type(" / fuel -= event.height; say('up')");
        rig.shortcut(Qt::Key_Return, Qt::AltModifier | Qt::ShiftModifier);
        QVERIFY(rig.underlined().isEmpty() && rig.isUntouched());
        rig.key(Qt::Key_Return);
        QCOMPARE(rig.problemCodes(), std::vector<std::string>{});
        QCOMPARE(rig.chart().declared(DeclarationKind::Host).size(), 2U);
        QCOMPARE(rig.chart().declared(DeclarationKind::Event).back().params.at(0).name, "height");
        QVERIFY(rig.undoesInOneStep());
    }

    void aDeclarationGoesWithTheDraftOrWithItsName() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("jump");
        rig.shortcut(Qt::Key_Return, Qt::AltModifier);
        rig.key(Qt::Key_Escape);
        QVERIFY(rig.isUntouched());

        rig.openLabel(0);
        rig.type("jump");
        rig.shortcut(Qt::Key_Return, Qt::AltModifier);
        rig.type("ed");
        rig.key(Qt::Key_Return);
        QCOMPARE(rig.label(0), "jumped");
        QCOMPARE(rig.chart().declared(DeclarationKind::Event).size(), 2U);
    }

    void inTheInspectorADeclarationIsAStepOfItsOwn() {
        WritingRig rig;
        rig.clickState("Walk");
        rig.press("On entry");
        rig.type("speed");
        rig.problemCodes();
        QVERIFY(!rig.control("On entry").property("invalid").toBool());
        rig.type(" = 1.5");
        rig.shortcut(Qt::Key_Return, Qt::AltModifier);
        QCOMPARE(rig.chart().declared(DeclarationKind::Variable).back().type, Type::Float);
        QCOMPARE(rig.field()->text(), "speed = 1.5");
        rig.shortcut(Qt::Key_Z);
        QCOMPARE(rig.underlined(), QStringList{"speed"});
        QVERIFY(rig.undoesInOneStep());
    }

    void aSlipIsMendedWithOneKey() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("after 2");
        QVERIFY(rig.showsText("counts milliseconds"));
        rig.shortcut(Qt::Key_Return, Qt::AltModifier);
        rig.type(" [health = 0]");
        rig.shortcut(Qt::Key_Return, Qt::AltModifier);
        rig.key(Qt::Key_Return);
        QCOMPARE(rig.label(0), "after 2s [health == 0]");
    }

    void aDelayWithNoUnitShowsOne() {
        WritingRig rig;
        rig.openLabel(0);
        rig.type("after 2");
        rig.key(Qt::Key_Return);
        QCOMPARE(rig.label(0), "after 2ms");
        QVERIFY(rig.showsText("That is 2 milliseconds"));
    }
};

STATEWICK_SUITE(CodeFieldTest)
#include "code_field_test.moc"
