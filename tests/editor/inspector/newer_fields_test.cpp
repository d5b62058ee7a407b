#include "tests/editor/support/input.h"
#include "tests/editor/support/sentry_rig.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QMenu>
#include <QPlainTextEdit>

using namespace statewick;
using namespace statewick::test;

class NewerFieldsTest : public QObject {
    Q_OBJECT

    static void add(EditorWindow& editor, const QString& button, const QString& name) {
        editor.press(button);
        typeText(&editor.window(), name);
        editor.shortcut(Qt::Key_Return, {});
    }

    static void selectTransition(EditorWindow& editor, int position) {
        editor.document().select({Element::transition((*editor.chart().transitions)[position]->id)});
    }

private slots:
    void aFirstChartShowsNoneOfThem() {
        EditorWindow editor;
        editor.openChart(
            "`events`: [`go`], `states`: [{`name`: `A`}], `transitions`: [{`from`: `A`, `on`: `go`}]");
        editor.clickState("A");
        QVERIFY(!editor.find("Add enum") && !editor.find("Add variant") && !editor.find("Tuning"));
        selectTransition(editor, 0);
        QVERIFY(!editor.find("Or every") && !editor.find("Repeat the timer") &&
                !editor.find("Resume its timers"));
        editor.press("Add constant");
        QVERIFY(editor.find("Add enum") && editor.find("Add variant"));
    }

    void anEnumIsATypeWithAListOfValues() {
        SentryRig editor;
        add(editor, "Add enum", "Side");
        editor.fill("Value 1", "left");
        add(editor, "Add a value", "middle");
        add(editor, "Add a value", "right");
        editor.press("Remove value 2");
        const std::vector<Declaration> values = editor.chart().declared(DeclarationKind::Enum).back().params;
        QCOMPARE(values.front().name + values.back().name, "leftright");

        add(editor, "Add variable", "facing");
        editor.choose("Type", "Side");
        QVERIFY(!editor.find("Min"));
        editor.choose("Starts as", "right");
        editor.choose("The game may set it", "At the start");
        editor.press("Local: one for each copy");
        VERIFY_CONTAINS(editor.saved(),
                        "`facing`, `type`: `Side`, `value`: `right`, `input`: `start`, `local`: true");

        add(editor, "Add constant", "turns");
        editor.choose("Type", "Side");
        VERIFY_CONTAINS(editor.saved(), "`turns`, `type`: `Side`, `value`: `left`");
        editor.press("A list");
        editor.addChip("Items", "right");
        VERIFY_CONTAINS(editor.saved(), "`turns`, `type`: `Side`, `value`: [`left`, `right`]");

        add(editor, "Add game call", "openSide");
        editor.choose("Kind", "Query");
        editor.choose("Answers with", "Side");
        editor.choose("Answer in the simulator", "right");
        add(editor, "Add a param", "when");
        editor.choose("Type", "Mood");
        editor.choose("If left out", "angry");
        VERIFY_CONTAINS(
            editor.saved(),
            "[{`name`: `when`, `type`: `Mood`, `value`: `angry`}], `returns`: `Side`, `value`: `right`");
        editor.problemCodes();
        QVERIFY(editor.window().current().check().latest().canRun());
    }

    void aGameCallIsACommandAQueryOrATask() {
        SentryRig editor;
        editor.clickRow("Outline", "seesPlayer");
        editor.choose("Kind", "Task");
        editor.press("Can fail");
        VERIFY_CONTAINS(editor.saved(), "{`name`: `seesPlayer`, `task`: true, `canFail`: false}");
        editor.choose("Kind", "Command");
        VERIFY_CONTAINS(editor.saved(), "{`name`: `seesPlayer`}");
        editor.clickRow("Outline", "walkTo");
        editor.press("Translate");
        VERIFY_CONTAINS(editor.saved(), "{`name`: `place`, `type`: `string`, `translate`: true}");
        editor.choose("Type", "int");
        VERIFY_CONTAINS(editor.saved(), "{`name`: `place`, `type`: `int`}");
        editor.clickState("Blocked");
        editor.fill("Task", "walkTo(1)");
        VERIFY_CONTAINS(editor.saved(), "`Blocked`, `task`: `walkTo(1)`");
    }

    void aStateMayStayForEver() {
        EditorWindow editor;
        editor.openChart(
            "`events`: [`go`, `end`], `states`: [{`name`: `A`}, {`name`: `B`}, {`name`: `Z`, `kind`: "
            "`final`}],"
            "`transitions`: [{`from`: `A`, `on`: `go`, `to`: `B`}, {`from`: `A`, `on`: `end`, `to`: `Z`}]");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{"dead-end"});
        editor.clickRow("Outline", "Z");
        QVERIFY(!editor.find("May stay for ever"));
        editor.clickRow("Outline", "B");
        editor.press("May stay for ever");
        VERIFY_CONTAINS(writeChart(editor.chart()), withQuotes("`rests`: true"));
        QCOMPARE(editor.problemCodes(), std::vector<std::string>());
        QCOMPARE(editor.document().undoStack().index(), 1);
        editor.pressToolButton("undo");
        QVERIFY(!editor.control("May stay for ever").property("checked").toBool());
    }

    void aCommandChangesTheAnswerToAQuery() {
        EditorWindow editor;
        editor.openChart(
            "`host`: [{`name`: `serve`}, {`name`: `queue`, `returns`: `int`}], `states`: [{`name`: `A`}]");
        const auto changes = [&] { return editor.chart().declared(DeclarationKind::Host).front().changes; };
        editor.clickRow("Outline", "queue");
        QVERIFY(!editor.find("Add to Changes the answer to"));
        editor.clickRow("Outline", "serve");
        editor.addChip("Changes the answer to", "que");
        QCOMPARE(changes(), std::vector<std::string>{"queue"});
        QCOMPARE(editor.document().undoStack().index(), 1);
        editor.press("Remove queue");
        QVERIFY(changes().empty());
    }

    void aCopyHasAFieldForEachConstant() {
        SentryRig editor;
        editor.clickRow("Outline", "Jab");
        QCOMPARE(dynamic_cast<QPlainTextEdit&>(editor.control("windUp")).placeholderText(), "500");
        editor.fill("windUp", "");
        editor.fill("damage", "health");
        VERIFY_CONTAINS(editor.saved(), "`with`: {`damage`: `health`}");
        editor.problemCodes();
        QVERIFY(editor.control("damage").property("invalid").toBool());
        QVERIFY(!editor.control("windUp").property("invalid").toBool());
    }

    void theFieldsComeWhileTheIncludedChartIsTyped() {
        SentryRig editor;
        editor.clickRow("Outline", "Stunned");
        editor.press("Takes its states from the chart");
        typeText(&editor.window(), "strike.fsm.json");
        editor.problemCodes();
        QVERIFY(editor.find("windUp"));
        editor.shortcut(Qt::Key_Backspace, {});
        editor.problemCodes();
        QVERIFY(!editor.find("windUp"));
        VERIFY_CONTAINS(editor.saved(), "`Stunned`, `chart`: `strike.fsm.jso`");
    }

    void aTransitionRepeatsCoolsDownAndResumes() {
        SentryRig editor;
        selectTransition(editor, 2);
        editor.press("Repeat the timer");
        QVERIFY(!editor.find("Or after a delay"));
        editor.fill("Or every", "3s");
        editor.fill("Cooldown", "20");
        QVERIFY(editor.showsText("For seconds, write 20s"));
        editor.fill("Cooldown", "9s");
        editor.press("Only once");
        editor.press("Pop: go back");
        editor.press("Resume its timers");
        const Transition changed = *(*editor.chart().transitions)[2];
        QVERIFY(changed.repeats && changed.once && changed.resume);
        QCOMPARE(changed.after + changed.cooldown, "3s9s");
        editor.press("Pop: go back");
        editor.fill("Or every", "");
        QVERIFY(!(*editor.chart().transitions)[2]->resume && !(*editor.chart().transitions)[2]->repeats);
    }

    void aVariantHasANameAndANote() {
        SentryRig editor;
        add(editor, "Add variant", "rookie");
        QVERIFY(editor.showsText("another variant is called 'rookie'"));
        editor.fill("Name", "veteran");
        editor.fill("Note", "Grizzled");
        VERIFY_CONTAINS(editor.saved(), "{`name`: `veteran`, `values`: {}, `note`: `Grizzled`}");
        editor.document().select({});
        editor.shortcut(Qt::Key_F);
        editor.pick("grizzled");
        QVERIFY(editor.document().selection() == std::vector{Element::variant(2)});
        editor.press("Delete");
        QCOMPARE(editor.chart().variants->size(), std::size_t{2});
    }

    void aConstantBecomesAVariableAndBack() {
        SentryRig editor;
        editor.clickRow("Outline", "fleeBelow");
        editor.press("Name");
        editor.shortcut(Qt::Key_End, {});
        typeText(&editor.window(), "Hp");
        editor.press("Make it a variable");
        QCOMPARE(editor.chart().declared(DeclarationKind::Variable).back().name, "fleeBelowHp");
        QCOMPARE(editor.chart().declared(DeclarationKind::Constant).front().name, "power");
        editor.problemCodes();
        QVERIFY(editor.showsText("counts as one that the game sets"));

        auto& outline = dynamic_cast<QAbstractItemView&>(editor.control("Outline"));
        emit outline.customContextMenuRequested(outline.visualRect(outline.currentIndex()).center());
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        const QList<QAction*> actions = menu->actions();
        const auto convert = std::ranges::find(actions, "Make It a Constant", &QAction::text);
        QVERIFY(convert != actions.end());
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*convert).center());
        VERIFY_CONTAINS(editor.saved(), "{`name`: `fleeBelowHp`, `type`: `int`, `value`: 30}");
        QCOMPARE(editor.undoSteps(), 3);
    }
};

STATEWICK_SUITE(NewerFieldsTest)
#include "newer_fields_test.moc"
