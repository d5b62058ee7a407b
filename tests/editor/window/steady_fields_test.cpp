#include "tests/editor/debugger/debugger_rig.h"
#include "tests/editor/support/exporting.h"
#include "tests/editor/world/world_rig.h"
#include "tests/support/suite.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QScrollArea>

using namespace statewick;
using namespace statewick::test;

/// A message that appears or goes moves no control.
class SteadyFieldsTest : public QObject {
    Q_OBJECT

    static QRect placeOf(const QWidget& widget) {
        return {widget.mapTo(widget.window(), QPoint()), widget.size()};
    }

    static QList<QRect> placesOf(const EditorWindow& editor, const QStringList& names) {
        QList<QRect> places;
        for (const QString& name : names) {
            places.append(placeOf(editor.control(name)));
        }
        return places;
    }

    /// Empty unless a label shows the text, and all of that label can be seen.
    static QRect placeOfText(EditorWindow& editor, const QString& part) {
        if (editor.showsText(part)) {
            for (const QLabel* label : editor.window().findChildren<QLabel*>()) {
                if (label->text().contains(part) && label->visibleRegion() == QRegion(label->rect())) {
                    return placeOf(*label);
                }
            }
        }
        return {};
    }

private slots:
    void aRefusalMovesNoField() {
        EditorWindow editor;
        const QStringList fields{"Name", "Milliseconds between ticks", "Take undeclared events", "Note"};
        const QList<QRect> before = placesOf(editor, fields);
        editor.fill("Milliseconds between ticks", "abc");
        QVERIFY(placeOfText(editor, "Milliseconds between ticks: 'abc' is not an int").isValid());
        QCOMPARE(placesOf(editor, fields), before);
        editor.fill("Milliseconds between ticks", "20");
        QVERIFY(!editor.showsText("is not an int"));
        QCOMPARE(placesOf(editor, fields), before);
    }

    void aMessageAndItsFixAreInFullView() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`, `kind`: `final`}]");
        // Some length makes a line more if a scroll bar takes its width.
        for (std::string name = "c"; name.size() < 14; name += 'c') {
            Chart chart = editor.chart();
            chart.editDeclared(DeclarationKind::Constant) = {
                {.name = name, .type = Type::Int, .value = Json(1)}};
            editor.document().select({});
            editor.document().apply("Declare", chart);
            editor.problemCodes();
            editor.clickRow("Outline", QString::fromStdString(name + " = 1"));
            QVERIFY(placeOfText(editor, "Name: nothing uses").isValid());
            for (const QScrollArea* box : editor.window().findChildren<QScrollArea*>("formMessages")) {
                QVERIFY2(!box->isVisible() || box->widget()->height() <= box->viewport()->height(),
                         name.c_str());
            }
        }
    }

    void problemsMoveNoField() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`}]");
        editor.clickState("A");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{"dead-end"});
        const QStringList fields{"Name", "On entry", "On exit", "Note"};
        const QList<QRect> before = placesOf(editor, fields);
        editor.fill("On entry", "hp = 1");
        editor.problemCodes();
        QVERIFY(placeOfText(editor, "On entry: 'hp' is not declared").isValid());
        QCOMPARE(placesOf(editor, fields), before);
        editor.fill("On entry", "");
        editor.problemCodes();
        QCOMPARE(placesOf(editor, fields), before);
    }

    void theLastFieldsOfAScrolledFormAreNeitherMovedNorCovered() {
        EditorWindow editor;
        editor.window().resize(1366, 480);
        editor.openChart("`states`: [{`name`: `A`, `kind`: `final`}]");
        editor.clickState("A");
        editor.press("Note");
        editor.press("Data for the game");
        const QRect before = placeOf(editor.control("Data for the game"));
        typeText(&editor.window(), "{");
        const QRect message = placeOfText(editor, "Data for the game: ");
        QVERIFY(message.isValid() && !message.intersects(before));
        QCOMPARE(placeOf(editor.control("Data for the game")), before);
        editor.shortcut(Qt::Key_Backspace, {});
        QVERIFY(!editor.showsText("Data for the game: "));
        QCOMPARE(placeOf(editor.control("Data for the game")), before);
    }

    void aProblemOfAnAgentMovesNoField() {
        WorldRig rig;
        rig.writeJson("bad.world.json", "{`statewickWorld`: 1, `grid`: {`width`: 4, `height`: 4}, "
                                        "`templates`: {`pickup`: `pickup.fsm.json`},"
                                        "`agents`: [{`name`: `lost`, `template`: `pickup`, `at`: [9, 1]}]}");
        rig.openWorld("bad");
        rig.clickRow("Problems", "off the grid");
        QVERIFY(placeOfText(rig, "choose one from").isValid());
        const QList<QRect> before = placesOf(rig, {"Name", "Column"});
        rig.fill("Column", "3");
        rig.settle();
        QVERIFY(!rig.showsText("choose one from"));
        QCOMPARE(placesOf(rig, {"Name", "Column"}), before);
    }

    void aMistakeInAWatchMovesNoField() {
        DebuggerRig mob;
        mob.press("New watch");
        const QList<QRect> before = placesOf(mob, {"New watch", "Pause when"});
        typeText(&mob.window(), "hpp");
        mob.shortcut(Qt::Key_Return, {});
        QVERIFY(mob.showsText("did you mean 'hp'"));
        QCOMPARE(placesOf(mob, {"New watch", "Pause when"}), before);
        mob.shortcut(Qt::Key_1, Qt::AltModifier);
        QVERIFY(!mob.showsText("did you mean 'hp'"));
    }

    void aRefusedExportMovesNoButton() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`, `kind`: `final`}]");
        QRect before;
        QRect after;
        bool hasComplained = false;
        editor.withDialog([&] { editor.shortcut(Qt::Key_E); },
                          [&](QWidget& dialog) {
                              const QWidget& buttons = *dialog.findChild<QDialogButtonBox*>();
                              before = buttons.geometry();
                              exportAs(dialog, "Godot", editor.scratchPath("chart.fsm.json/inside"), false);
                              hasComplained = editor.find("Why it was not exported") != nullptr;
                              after = buttons.geometry();
                              dialog.close();
                          });
        QVERIFY(hasComplained);
        QCOMPARE(after, before);
    }
};

STATEWICK_SUITE(SteadyFieldsTest)
#include "steady_fields_test.moc"
