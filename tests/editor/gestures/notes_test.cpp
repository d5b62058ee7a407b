#include "editor/document/clipboard.h"
#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

#include <QPlainTextEdit>

using namespace statewick;
using namespace statewick::test;

class NotesTest : public QObject {
    Q_OBJECT

    static constexpr const char* looseNote = "`n`: {`x`: 200, `y`: 260, `w`: 120, `note`: `Ask Ann`}";
    static constexpr const char* innerNote =
        "`n`: {`x`: 30, `y`: 150, `w`: 100, `in`: `p`, `note`: `Ask Ann`}";

    static std::vector<Id> notesOf(const DrawingRig& rig) { return rig.document.chart().layout.noteIds(); }

private slots:
    void aNoteOfSeveralLinesIsTypedInPlace() {
        DrawingRig rig;
        const QPoint spot = rig.nowhere();
        QVERIFY(rig.choose(spot, {"Add Note"}));
        rig.enter("a fine plan");
        typeText(rig.view(), "<b>two</b>");
        rig.key(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(!rig.noteField());
        QCOMPARE(rig.selected(), notesOf(rig));
        QCOMPARE(rig.placement(notesOf(rig).at(0)).noteText.value_or(""), "a fine plan\n<b>two</b>");
        QCOMPARE(rig.noteRect(notesOf(rig).at(0)).topLeft(), spot);
        QVERIFY(rig.undoesInOneStep());
    }

    void escapeOrNoTextLeavesNoNote() {
        DrawingRig rig;
        rig.key(Qt::Key_O);
        typeText(rig.view(), "never mind");
        QCOMPARE(rig.noteField()->toPlainText(), "never mind");
        rig.key(Qt::Key_Escape);
        QVERIFY(!rig.noteField() && rig.isUntouched());
        rig.key(Qt::Key_O);
        rig.key(Qt::Key_Tab);
        QVERIFY(!rig.noteField() && rig.isUntouched());
    }

    void aDoubleClickEditsAndAClickElsewhereKeeps() {
        DrawingRig rig("", looseNote);
        doubleClick(rig.view(), rig.noteRect("n").center());
        typeText(rig.view(), "a");
        click(rig.view(), rig.at("A"));
        QCOMPARE(rig.placement("n").noteText.value_or(""), "Ask Anna");
        QVERIFY(rig.undoesInOneStep());
    }

    void aNoteIsDraggedIntoAParentAndOut() {
        DrawingRig rig("", looseNote);
        const QPoint start = rig.noteRect("n").center();
        const QPoint inside(rig.at("X").x() + 50, rig.at("Y").y() - 30);
        drag(rig.view(), start, inside);
        QCOMPARE(rig.placement("n").noteParent, "p");
        QVERIFY((rig.noteRect("n").center() - inside).manhattanLength() <= 10);
        QCOMPARE(rig.document.undoStack().count(), 1);
        drag(rig.view(), rig.noteRect("n").center(), start);
        QCOMPARE(rig.placement("n").noteParent, "");
    }

    void escapePutsANoteBack() {
        DrawingRig rig("", looseNote);
        beginDrag(rig.view(), rig.noteRect("n").center(), rig.rect("P").center());
        QCOMPARE(rig.canvas.chartScene().emphasis().target, "p");
        rig.key(Qt::Key_Escape);
        releaseMouse(rig.view(), rig.rect("P").center());
        QVERIFY(rig.isUntouched());
    }

    void aNoteIsResized() {
        DrawingRig rig("", looseNote);
        const QRect before = rig.noteRect("n");
        rig.select({before.center()});
        drag(rig.view(), before.bottomRight(), before.bottomRight() + QPoint(50, 40));
        QCOMPARE(rig.noteRect("n"), before.adjusted(0, 0, 50, 40));
        QVERIFY(rig.undoesInOneStep());
    }

    void aMarqueeCatchesANoteAndDeleteRemovesIt() {
        DrawingRig rig("", looseNote);
        drag(rig.view(), rig.noteRect("n").topLeft() - QPoint(20, 20), rig.noteRect("n").center());
        QCOMPARE(rig.selected(), std::vector<Id>{"n"});
        rig.key(Qt::Key_Delete);
        QVERIFY(notesOf(rig).empty());
        QVERIFY(rig.undoesInOneStep());
    }

    void aNoteAloneIsCopiedAndPasted() {
        DrawingRig rig("", looseNote);
        rig.select({rig.noteRect("n").center()});
        QVERIFY(canCopySelection(rig.document));
        copySelection(rig.document);
        pasteClipboard(rig.document, {});
        const Id copy = rig.selected().at(0);
        QCOMPARE(rig.placement(copy).noteText.value_or(""), "Ask Ann");
        QVERIFY(!rig.noteRect(copy).intersects(rig.noteRect("n")));
        QVERIFY(rig.undoesInOneStep());
    }

    void aNoteMovesOnceWithItsParent() {
        DrawingRig rig("", innerNote);
        const QRect before = rig.noteRect("n");
        rig.select({rig.at("P"), before.center()});
        drag(rig.view(), rig.at("P"), rig.at("P") + QPoint(20, 120), Qt::AltModifier);
        QCOMPARE(rig.noteRect("n"), before.translated(20, 120));
    }

    void aNoteIsCopiedAndDeletedWithItsParent() {
        DrawingRig rig("", innerNote);
        rig.select({rig.at("P")});
        duplicateSelection(rig.document);
        QCOMPARE(notesOf(rig).size(), std::size_t{2});
        rig.select({rig.at("P")});
        rig.key(Qt::Key_Delete);
        QCOMPARE(notesOf(rig).size(), std::size_t{1});
        QCOMPARE(rig.placement(notesOf(rig).front()).noteParent, rig.id("P 2"));
    }

    void ungroupingLeavesANoteWhereItIs() {
        DrawingRig rig("", innerNote);
        const QRect before = rig.noteRect("n");
        QVERIFY(rig.choose(rig.at("P"), {"Ungroup"}));
        QCOMPARE(rig.placement("n").noteParent, "");
        QCOMPARE(rig.noteRect("n"), before);
    }

    void aNoteStaysWhenItsParentLosesItsLastChild() {
        DrawingRig rig("", innerNote);
        const QRect before = rig.noteRect("n");
        rig.select({rig.at("X"), rig.at("Y")});
        rig.key(Qt::Key_Delete);
        QCOMPARE(rig.placement("n").noteParent, "");
        QCOMPARE(rig.noteRect("n"), before);
    }

    void aNoteThatMadeWayDoesNotJumpBack() {
        DrawingRig rig("", "`n`: {`x`: 10, `y`: 170, `note`: `Under C`}");
        const QRect before = rig.noteRect("n");
        drag(rig.view(), rig.at("C"), rig.nowhere());
        QCOMPARE(rig.noteRect("n"), before);
    }

    void aStateDroppedOnANoteSettlesBesideIt() {
        DrawingRig rig("", looseNote);
        const QRect before = rig.noteRect("n");
        drag(rig.view(), rig.at("C"), before.center());
        QCOMPARE(rig.noteRect("n"), before);
        QVERIFY(!rig.rect("C").intersects(before));
    }

    void theKeyboardMovesANoteIntoAParent() {
        DrawingRig rig("", looseNote);
        rig.select({rig.noteRect("n").center()});
        rig.key(Qt::Key_P);
        QVERIFY(rig.pick("P"));
        QCOMPARE(rig.placement("n").noteParent, "p");
        QVERIFY(rig.undoesInOneStep());
    }

    void oneColourGoesToStatesTransitionsAndNotes() {
        DrawingRig rig("{`id`: `go`, `from`: `A`, `on`: `go`, `to`: `B`}", looseNote);
        rig.select({rig.at("C"), rig.label("go"), rig.noteRect("n").center()});
        QVERIFY(rig.choose(rig.at("C"), {"Colour", "Green"}));
        for (const char* id : {"c", "go", "n"}) {
            QCOMPARE(rig.placement(id).colour, "green");
        }
        QCOMPARE(rig.document.undoStack().count(), 1);
        QVERIFY(rig.choose(rig.at("C"), {"Colour", "No Colour"}));
        QCOMPARE(writeChart(rig.document.chart()), rig.firstBytes);
    }
};

STATEWICK_SUITE(NotesTest)
#include "notes_test.moc"
