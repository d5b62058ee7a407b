#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QLabel>
#include <QPlainTextEdit>

using namespace statewick;
using namespace statewick::test;

class InspectorTest : public QObject {
    Q_OBJECT

    static constexpr const char* sample =
        "`events`: [`go`], `variables`: [{`name`: `hp`, `type`: `int`}],"
        "`states`: [{`name`: `Calm`, `states`: [{`name`: `Walk`}, {`name`: `Look`}]}, {`name`: `Fight`}],"
        "`transitions`: [{`from`: `Walk`, `on`: `go`, `if`: `hp > 0`, `to`: `Fight`}, {`from`: `Walk`, `on`: "
        "`go`, `to`: `Look`}]";

    /// Whether the saved form has this, in the backtick notation.
    static bool saves(const EditorWindow& editor, const std::string& part) {
        const std::string text = writeChart(editor.chart());
        const bool hasPart = text.find(withQuotes(part)) != std::string::npos;
        if (!hasPart) {
            qInfo("%s", text.c_str());
        }
        return hasPart;
    }

    static void undoAll(EditorWindow& editor, const std::string& first) {
        while (editor.document().undoStack().canUndo()) {
            editor.pressToolButton("undo");
        }
        QCOMPARE(writeChart(editor.chart()), first);
    }

private slots:
    void editsEveryKeyOfTheChart() {
        EditorWindow editor;
        editor.openChart(sample);
        const std::string first = writeChart(editor.chart());
        editor.fill("Name", "Guard");
        editor.addChip("Starts in", "Look");
        editor.choose("Pacing", "Stepped");
        editor.fill("Milliseconds between ticks", "0.25s");
        editor.press("Take undeclared events");
        editor.fill("Uses declarations from", "a.fsm.json\nb.fsm.json");
        editor.fill("Note", "Hello");
        QVERIFY(saves(editor, "`name`: `Guard`"));
        QVERIFY(
            saves(editor,
                  "`note`: `Hello`,\n  `initial`: `Calm/Look`,\n  `pacing`: `stepped`,\n  `tickEvery`: 250,\n"
                  "  `openEvents`: true,\n  `uses`: [`a.fsm.json`, `b.fsm.json`]"));
        editor.choose("Kind", "Parallel");
        QVERIFY(saves(editor, "`kind`: `parallel`,\n  `pacing`"));
        undoAll(editor, first);
    }

    void editsEveryKeyOfAState() {
        EditorWindow editor;
        editor.openChart(sample);
        const std::string first = writeChart(editor.chart());
        editor.clickState("Fight");
        editor.fill("Name", "Duel");
        editor.fill("On entry", "hp = 1\nhp += 2");
        editor.fill("On exit", "hp = 2");
        editor.fill("On every tick", "hp -= 1");
        editor.fill("May be left only if", "hp > 0");
        editor.fill("Takes its states from the chart", "duel.fsm.json");
        editor.fill("Data for the game", "[1, 2.50]");
        editor.fill("Note", "Loud");
        editor.press("Start in this state");
        editor.choose("Kind", "Final");
        editor.choose("Outcome", "Failure");
        QVERIFY(
            saves(editor,
                  "{`name`: `Duel`, `kind`: `final`, `outcome`: `failure`, `chart`: `duel.fsm.json`, "
                  "`entry`: [`hp = 1`, `hp += 2`], `exit`: `hp = 2`, `tick`: `hp -= 1`, `leaveIf`: `hp > 0`, "
                  "`data`: [1, 2.50], `note`: `Loud`"));
        QVERIFY(saves(editor, "`initial`: `Duel`") && saves(editor, "`to`: `Duel`"));

        editor.clickRow("Outline", "Calm");
        editor.addChip("Starts in", "Look");
        editor.clickRow("Outline", "Look");
        editor.choose("Kind", "Deep history");
        editor.addChip("With nothing to remember, go to", "Walk");
        QVERIFY(saves(editor, "{`name`: `Calm`, `initial`: `Calm/Look`"));
        QVERIFY(saves(editor, "{`name`: `Look`, `kind`: `deep-history`, `default`: `Calm/Walk`"));
        undoAll(editor, first);
    }

    void editsEveryKeyOfATransition() {
        EditorWindow editor;
        editor.openChart(sample);
        const std::string first = writeChart(editor.chart());
        editor.clickLabel(1);
        editor.press("Try earlier");
        QVERIFY((*editor.chart().transitions)[0]->guard.empty());
        editor.addChip("From", "Fight");
        editor.addChip("To", "Walk");
        editor.fill("On event", "go, @tick");
        editor.fill("Only if", "hp < 3");
        editor.fill("Do", "hp = 3");
        for (const char* option :
             {"Internal", "Force", "Push: remember the way back", "Forget the way back"}) {
            editor.press(option);
        }
        editor.fill("Cost, for planning", "2.5");
        editor.fill("Note", "Heal");
        QVERIFY(saves(
            editor,
            "{`from`: [`Calm/Walk`, `Fight`], `on`: [`go`, `@tick`], `if`: `hp < 3`, `do`: `hp = 3`, `to`: "
            "`Calm/Walk`, "
            "`internal`: true, `force`: true, `push`: true, `forget`: true, `cost`: 2.5, `note`: `Heal`"));

        editor.addChip("From", "Any state in Calm");
        editor.addChip("Except", "Look");
        editor.press("Re-enter the target");
        editor.press("Pop: go back");
        editor.fill("On event", "");
        editor.fill("Or after a delay", "2s");
        QVERIFY(saves(editor, "{`from`: `Calm/*`, `except`: [`Calm/Look`], `after`: `2s`, `if`: `hp < 3`, "
                              "`do`: `hp = 3`, `first`: true, "
                              "`internal`: true, `reenter`: true, `force`: true, `push`: true, `pop`: true"));
        editor.press("Remove Any state in Calm");
        QVERIFY(editor.showsText("a transition needs a source"));
        undoAll(editor, first);
    }

    void priorityCountsOnlyWhatCompetes() {
        EditorWindow editor;
        editor.openChart(
            "`events`: [`go`, `hit`], `states`: [{`name`: `A`}, {`name`: `B`}], `transitions`: ["
            "{`from`: `A`, `on`: `go`, `to`: `B`}, {`from`: `A`, `on`: `hit`, `if`: `false`, `to`: `B`},"
            "{`from`: `A`, `on`: `hit`, `to`: `B`}]");
        editor.clickLabel(2);
        const auto saysSecondOfTwo = [](const QLabel* label) {
            return label->isVisible() && label->text() == "Priority 2 of 2";
        };
        QVERIFY(std::ranges::any_of(editor.window().findChildren<QLabel*>(), saysSecondOfTwo));
    }

    void aTargetInsideTheSourceMakesItInternal() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `P`, `states`: [{`name`: `X`}]}, {`name`: `B`}],"
                         "`transitions`: [{`from`: `P`, `after`: `1s`, `to`: `B`}]");
        editor.clickLabel(0);
        editor.addChip("To", "X");
        QVERIFY(editor.chart().transitions->front()->internal);
    }

    void aChoicesTransitionHasAWeight() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `Pick`, `kind`: `choice`}, {`name`: `A`}], `transitions`: "
                         "[{`from`: `Pick`, `if`: `true`, `to`: `A`}]");
        editor.clickLabel(0);
        editor.fill("Weight, for a random pick", "3");
        QVERIFY(saves(editor, "`weight`: 3"));
    }

    void aButtonTakesTheNameThatIsBeingTyped() {
        EditorWindow editor;
        editor.press("Add event");
        for (const char* name : {"hit", "damage"}) {
            typeText(&editor.window(), name);
            editor.press("Add a param");
        }
        QVERIFY(saves(editor, "{`name`: `hit`, `params`: [{`name`: `damage`, "));
    }

    void tabGoesFromAFieldToItsFix() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`}, {`name`: `B`}],"
                         "`transitions`: [{`from`: `A`, `on`: `go`, `to`: `B`}]");
        QVERIFY(!editor.problemCodes().empty());
        editor.clickLabel(0);
        const QWidget* next = editor.control("On event").nextInFocusChain();
        while (!next->isVisible() || (next->focusPolicy() & Qt::TabFocus) == 0) {
            next = next->nextInFocusChain();
        }
        VERIFY_CONTAINS(next->accessibleName().toStdString(), "Declare");
    }

    void declaresOneOfEachKind() {
        EditorWindow editor;
        const std::string first = writeChart(editor.chart());
        const auto add = [&](const QString& kind, const QString& name) {
            editor.press("Add " + kind);
            typeText(&editor.window(), name);
            editor.shortcut(Qt::Key_Return, {});
        };
        add("event", "hit");
        editor.press("Private");
        editor.press("Add a param");
        typeText(&editor.window(), "damage");
        editor.fill("If left out", "2");
        QVERIFY(saves(
            editor,
            "{`name`: `hit`, `params`: [{`name`: `damage`, `type`: `int`, `value`: 2}], `private`: true}"));
        editor.press("Remove this param");
        QVERIFY(saves(editor, "{`name`: `hit`, `private`: true}"));

        add("variable", "speed");
        editor.fill("Starts as", "3");
        editor.choose("Type", "float");
        editor.fill("Min", "-0.5");
        editor.fill("Max", "9");
        QVERIFY(saves(editor, "{`name`: `speed`, `type`: `float`, `value`: 3.0, `min`: -0.5, `max`: 9.0"));

        add("constant", "barks");
        editor.press("A list");
        editor.choose("Type", "string");
        editor.fill("Items", "Halt!\nWho is there?");
        QVERIFY(saves(editor, "{`name`: `barks`, `type`: `string`, `value`: [`Halt!`, `Who is there?`]}"));

        add("guard", "fast");
        editor.fill("Holds if", "speed > 5");
        add("action", "halt");
        editor.fill("Do", "speed = 0");
        add("game call", "sees");
        editor.choose("Kind", "Query");
        editor.choose("Answers with", "bool");
        editor.fill("Answer in the simulator", "true");
        editor.press("Add rule");
        editor.choose("Promise", "This never");
        editor.fill("Condition", "fast");
        for (const char* part : {"{`name`: `fast`, `is`: `speed > 5`}", "{`name`: `halt`, `do`: `speed = 0`}",
                                 "{`name`: `sees`, `returns`: `bool`, `value`: true}", "{`never`: `fast`}"}) {
            QVERIFY(saves(editor, part));
        }
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{});
        undoAll(editor, first);
    }

    void renamingADeclarationReachesItsUsesAndDeletingFlagsThem() {
        EditorWindow editor;
        editor.openChart(sample);
        editor.clickRow("Outline", "hp");
        editor.fill("Name", "2nd try");
        QVERIFY(editor.showsText("cannot be written in an expression"));
        editor.fill("Name", "health");
        QCOMPARE((*editor.chart().transitions)[0]->guard, std::string("health > 0"));
        editor.clickRow("Outline", "health");
        editor.shortcut(Qt::Key_Delete, {});
        QCOMPARE(editor.problemCodes().front(), std::string("unknown-name"));
    }

    void aMistakeShowsAsItIsTyped() {
        EditorWindow editor;
        editor.openChart(sample);
        editor.clickLabel(0);
        editor.press("Only if");
        editor.shortcut(Qt::Key_End, {});
        typeText(&editor.window(), " && <b>");
        QCOMPARE(editor.problemCodes().front(), std::string("syntax"));
        QVERIFY(editor.control("Only if").property("invalid").toBool());
        QVERIFY(editor.showsText("'<' does not belong here"));

        editor.shortcut(Qt::Key_Z);
        QCOMPARE(qobject_cast<QPlainTextEdit*>(editor.find("Only if"))->toPlainText(), QString("hp > 0"));
        editor.problemCodes();
        QVERIFY(!editor.control("Only if").property("invalid").toBool());
    }

    void itemsTypedBeforeTheirTypeIsChosenAreKept() {
        EditorWindow editor;
        editor.press("Add constant");
        editor.press("A list");
        editor.fill("Items", "Halt!\nWho?");
        QVERIFY(editor.showsText("is not an int"));
        editor.choose("Type", "string");
        QVERIFY(saves(editor, "`type`: `string`, `value`: [`Halt!`, `Who?`]"));
        QVERIFY(!editor.showsText("is not an int"));
    }

    void anIndexedNameIsDeclaredAsAListAndAParamNotAtAll() {
        EditorWindow editor;
        editor.openChart(
            "`events`: [{`name`: `hit`, `params`: [{`name`: `damage`, `type`: `int`}]}],"
            "`states`: [{`name`: `A`, `entry`: `log barks[0]`, `exit`: `log damage`, `kind`: `final`}]");
        QCOMPARE(editor.problemCodes().size(), std::size_t{2});
        QVERIFY(!editor.find("Declare damage"));
        editor.press("Declare barks");
        QVERIFY(saves(editor, "{`name`: `barks`, `type`: `string`, `value`: []}"));
    }

    void inALargeChartTypingIsWrittenByAPauseAClickOrLeaving() {
        std::vector<std::string> states;
        std::vector<std::string> places;
        for (int number = 0; number < 1100; ++number) {
            const std::string name = "`S" + std::to_string(number) + "`";
            states.push_back(
                std::string("{`id`: ").append(name).append(", `name`: ").append(name).append("}"));
            places.push_back(name + ": {`x`: " + std::to_string(number * 150) + ", `y`: 0}");
        }
        EditorWindow editor;
        editor.openChart("`states`: [" + join(states, ",") + "], `layout`: {" + join(places, ",") + "}");
        const auto state = [&editor] { return *editor.document().index().findState("S0"); };
        editor.clickRow("Outline", "S0");
        editor.fill("On entry", "log 1");
        QCOMPARE(state().entry, "log 1");
        editor.press("On exit");
        typeText(&editor.window(), "log 2");
        QTRY_COMPARE_WITH_TIMEOUT(state().exit, "log 2", 60'000);
        typeText(&editor.window(), "3");
        editor.press("Add event");
        QCOMPARE(state().exit, "log 23");
        QCOMPARE(editor.document().undoStack().count(), 3);
    }

    void untickingAListLosesNoItems() {
        EditorWindow editor;
        editor.openChart("`constants`: [{`name`: `odds`, `value`: [1, 3]}], `states`: []");
        editor.clickRow("Outline", "odds");
        editor.press("A list");
        QVERIFY(editor.showsText("would lose all items but the first"));
        QVERIFY(editor.control("A list").property("checked").toBool());
        QVERIFY(saves(editor, "`value`: [1, 3]"));
        editor.fill("Items", "3");
        editor.press("A list");
        QVERIFY(saves(editor, "`value`: 3"));
    }

    void editsAStickyNote() {
        EditorWindow editor;
        editor.openChart(sample);
        Chart chart = editor.chart();
        Placement note;
        note.noteText = "Old";
        chart.layout.set("note", note);
        const std::string first = writeChart(editor.chart());
        editor.document().apply("Add note", chart);
        editor.document().select({Element::note("note")});
        editor.fill("Text", "Too hard?\nAsk.");
        editor.press("Green");
        QCOMPARE(editor.chart().layout.find("note")->noteText.value_or(""), "Too hard?\nAsk.");
        QCOMPARE(editor.chart().layout.find("note")->colour, "green");
        QCOMPARE(editor.document().undoStack().count(), 3);
        undoAll(editor, first);
    }

    void coloursATransition() {
        EditorWindow editor;
        editor.openChart(sample);
        const std::string first = writeChart(editor.chart());
        editor.clickLabel(0);
        editor.press("Red");
        QVERIFY(saves(editor, "`red`") && editor.control("Red").property("checked").toBool());
        editor.press("No colour");
        QCOMPARE(writeChart(editor.chart()), first);
    }

    void editsWhatSeveralStatesHaveInCommon() {
        EditorWindow editor;
        editor.openChart(sample);
        const std::string first = writeChart(editor.chart());
        editor.clickState("Fight");
        editor.fill("On exit", "hp = 2");
        editor.clickState("Look", Qt::ShiftModifier);
        QVERIFY(!editor.find("On exit"));
        editor.fill("On entry", "hp = 1");
        editor.press("Blue");
        for (const char* name : {"Fight", "Look"}) {
            const Id id = idOf(editor.chart(), name);
            QCOMPARE(editor.document().index().findState(id)->entry, "hp = 1");
            QCOMPARE(editor.chart().layout.find(id)->colour, "blue");
        }
        editor.press("Delete");
        QCOMPARE(editor.document().index().tree().size(), 3);
        undoAll(editor, first);
    }

    void anUnknownKeyCanBeRemoved() {
        EditorWindow editor;
        editor.openChart("`colour`: `red`, `states`: [{`name`: `A`, `kind`: `final`}]");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{"unknown-key"});
        editor.press("Remove colour");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{});
    }
};

STATEWICK_SUITE(InspectorTest)
#include "inspector_test.moc"
