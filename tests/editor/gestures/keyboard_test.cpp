#include "editor/commands/canvas_keys.h"
#include "editor/commands/command.h"
#include "editor/commands/gesture_help.h"
#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

#include <QAccessible>
#include <QVBoxLayout>

#include <algorithm>

#include <QLineEdit>

#include <QSignalSpy>

using namespace statewick;
using namespace statewick::test;

class KeyboardTest : public QObject {
    Q_OBJECT

    static void start(DrawingRig& rig, const Element& element) { rig.document.select({element}); }

private slots:
    void aMachineIsDrawnFromAnEmptyCanvas() {
        DrawingRig rig(chartFileOf("`states`: []"));
        rig.key(Qt::Key_N);
        rig.enter("Idle");
        rig.key(Qt::Key_C, Qt::ShiftModifier);
        rig.enter("see");
        rig.enter("Chase");
        QCOMPARE(rig.selected(), std::vector{rig.id("Chase")});
        rig.key(Qt::Key_C);
        QVERIFY(rig.pick("idle"));
        rig.enter("lose");
        QCOMPARE(rig.transition(rig.order().at(0)).to, References{"Chase"});
        QCOMPARE(rig.lastTransition().from, References{"Chase"});
        QCOMPARE(rig.lastTransition().to, References{"Idle"});
        QCOMPARE(rig.lastTransition().on, References{"lose"});
        QCOMPARE(rig.document.undoStack().count(), 3);
    }

    void aTransitionCanGoBack() {
        DrawingRig rig;
        const QSignalSpy said(&rig.document, &Document::done);
        start(rig, Element::state("b"));
        rig.key(Qt::Key_C);
        QVERIFY(rig.pick("back"));
        rig.enter("recover");
        QCOMPARE(rig.lastTransition().from, References{"B"});
        QCOMPARE(rig.lastTransition().on, References{"recover"});
        QVERIFY(rig.lastTransition().pop && rig.lastTransition().to.empty());
        QVERIFY(said.value(0).value(0).toString().contains("tick Push"));
        QVERIFY(rig.undoesInOneStep());

        start(rig, Element::transition("go"));
        rig.key(Qt::Key_T);
        QVERIFY(rig.pick("return"));
        QVERIFY(rig.transition("go").pop && rig.transition("go").to.empty());
        QVERIFY(rig.undoesInOneStep());
    }

    void aNewStateGoesBesideOrInsideTheSelection() {
        DrawingRig rig;
        start(rig, Element::state("x"));
        rig.key(Qt::Key_N);
        rig.enter("Z");
        QVERIFY(rig.has("P/Z"));
        QVERIFY(rig.undoesInOneStep());
        start(rig, Element::state("x"));
        rig.key(Qt::Key_N, Qt::ShiftModifier);
        QVERIFY(rig.has("P/X/State"));
        rig.key(Qt::Key_Escape);
        QVERIFY(rig.isUntouched());
    }

    void theSelectionWalks() {
        DrawingRig rig;
        start(rig, Element::state("c"));
        const std::pair<QKeyCombination, Id> steps[] = {
            {Qt::ALT | Qt::Key_Up, "a"},    {Qt::ALT | Qt::Key_Up, "a"},    {Qt::ALT | Qt::Key_Right, "go"},
            {Qt::ALT | Qt::Key_Right, "b"}, {Qt::ALT | Qt::Key_Right, "p"}, {Qt::Key_PageDown, "x"},
            {Qt::ALT | Qt::Key_Down, "y"},  {Qt::Key_PageUp, "p"},          {Qt::Key_PageUp, "p"}};
        for (const auto& [keys, id] : steps) {
            rig.key(keys.key(), keys.keyboardModifiers());
            QCOMPARE(rig.selected(), std::vector{id});
        }
        QVERIFY(rig.isUntouched());
    }

    void aRowIsReachedThroughItsCard() {
        DrawingRig rig("{`id`: `row`, `from`: `C`, `on`: `hit`}");
        start(rig, Element::state("c"));
        rig.key(Qt::Key_PageDown);
        QCOMPARE(rig.selected(), std::vector<Id>{"row"});
        rig.key(Qt::Key_PageUp);
        QCOMPARE(rig.selected(), std::vector<Id>{"c"});
    }

    void theSelectionStartsInTheMiddleAndExtends() {
        DrawingRig rig;
        rig.key(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(rig.selected().size(), std::size_t{1});
        start(rig, Element::state("a"));
        rig.key(Qt::Key_Down, Qt::AltModifier | Qt::ShiftModifier);
        rig.key(Qt::Key_E);
        QVERIFY(rig.pick("P/Y"));
        QCOMPARE(rig.selected(), (std::vector<Id>{"a", "c", "y"}));
    }

    void endsChangeByName() {
        DrawingRig rig;
        start(rig, Element::transition("go"));
        rig.key(Qt::Key_T);
        QVERIFY(rig.pick("Y"));
        QCOMPARE(rig.transition("go").to, References{"P/Y"});
        QVERIFY(rig.undoesInOneStep());
        rig.key(Qt::Key_S);
        QVERIFY(rig.pick("C"));
        QCOMPARE(rig.transition("go").from, (References{"A", "C"}));
        rig.key(Qt::Key_S, Qt::ShiftModifier);
        QVERIFY(rig.pick("C"));
        QVERIFY(rig.pick("X"));
        QCOMPARE(rig.transition("go").from, (References{"A", "P/X"}));
    }

    void escapeClosesAListAndChangesNothing() {
        DrawingRig rig;
        start(rig, Element::state("c"));
        for (const Qt::Key key : {Qt::Key_C, Qt::Key_P, Qt::Key_K, Qt::Key_E}) {
            rig.key(key);
            QVERIFY(rig.dismissPopup());
            QVERIFY(rig.isUntouched());
        }
    }

    void aWildcardGetsAnExceptionByName() {
        DrawingRig rig;
        start(rig, Element::state("b"));
        rig.key(Qt::Key_W);
        rig.enter("hit");
        rig.key(Qt::Key_X);
        QVERIFY(rig.pick("C"));
        QCOMPARE(rig.lastTransition().from, References{"*"});
        QCOMPARE(rig.lastTransition().except, References{"C"});
    }

    void aStateMovesIntoAParentAndOut() {
        DrawingRig rig;
        start(rig, Element::state("c"));
        rig.key(Qt::Key_P);
        QVERIFY(rig.pick("P"));
        QVERIFY(rig.has("P/C") && rig.rect("P").contains(rig.rect("C")));
        QVERIFY(rig.undoesInOneStep());
        start(rig, Element::state("y"));
        rig.key(Qt::Key_P);
        QVERIFY(rig.pick("top"));
        QVERIFY(rig.has("Y") && !rig.rect("P").intersects(rig.rect("Y")));
    }

    void resizingIsOneStep() {
        DrawingRig rig;
        const QRect before = rig.rect("C");
        start(rig, Element::state("c"));
        rig.key(Qt::Key_Left, Qt::ControlModifier);
        QVERIFY(rig.isUntouched());
        rig.key(Qt::Key_Right, Qt::ControlModifier);
        rig.key(Qt::Key_Right, Qt::ControlModifier);
        rig.key(Qt::Key_Down, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(rig.rect("C"), before.adjusted(0, 0, 16, 1));
        QVERIFY(rig.undoesInOneStep());
    }

    void kindAndInitialChange() {
        DrawingRig rig;
        start(rig, Element::state("y"));
        rig.key(Qt::Key_I);
        QCOMPARE(rig.state("P").initial, References{"P/Y"});
        QVERIFY(rig.undoesInOneStep());
        rig.key(Qt::Key_K);
        QVERIFY(rig.pick("choice"));
        QCOMPARE(rig.state("Y").kind, StateKind::Choice);
        QVERIFY(rig.undoesInOneStep());
    }

    void lettersDoNothingWhileAMachineRuns() {
        DrawingRig rig;
        start(rig, Element::state("y"));
        rig.canvas.setRunOverlay(RunOverlay());
        for (const Qt::Key key : {Qt::Key_N, Qt::Key_I, Qt::Key_W, Qt::Key_C, Qt::Key_O}) {
            rig.key(key);
        }
        QVERIFY(!rig.dismissPopup() && !rig.noteField() && rig.isUntouched());
    }

    void tabLeavesTheCanvasAndLettersThenGoElsewhere() {
        ChartDocument document(chartFileOf("`states`: []"));
        QWidget window;
        auto* canvas = new Canvas(document);
        auto* field = new QLineEdit;
        auto* column = new QVBoxLayout(&window);
        column->addWidget(canvas);
        column->addWidget(field);
        showAndActivate(&window);
        canvas->setFocus();
        pressKey(&window, Qt::Key_Tab);
        typeText(&window, "now");
        QCOMPARE(field->text(), "now");
        QVERIFY(!document.isModified());
    }

    void assistiveToolsAreToldWhatIsSelected() {
        DrawingRig rig;
        const auto said = [&rig] {
            return QAccessible::queryAccessibleInterface(&rig.canvas)->text(QAccessible::Description);
        };
        QCOMPARE(said(), "Nothing is selected");
        rig.select({rig.at("X")});
        QCOMPARE(said(), "Initial state P/X");
        rig.select({rig.at("X"), rig.label("go")});
        QCOMPARE(said(), "2 selected. Transition from A to B: go");
    }

    void everyKeyHasACommandAndARowOfHelp() {
        const std::vector<GestureHelp> help = canvasGestureHelp();
        for (const CanvasKey& listed : canvasKeys()) {
            QVERIFY2(findCommand(listed.command), listed.command);
            const QString keys = QKeySequence(listed.key).toString(QKeySequence::NativeText);
            QCOMPARE(std::ranges::count(help, keys, &GestureHelp::how), 1);
        }
    }
};

STATEWICK_SUITE(KeyboardTest)
#include "keyboard_test.moc"
