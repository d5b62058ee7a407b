#include "editor/widgets/qt_strings.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/exporting.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QMessageBox>
#include <QStatusBar>

using namespace statewick;
using namespace statewick::test;

class GameExportTest : public QObject {
    Q_OBJECT

    static constexpr const char* lamp = "`states`: [{`name`: `Off`}]";

    static bool withExportDialog(EditorWindow& editor, const std::function<void(QWidget&)>& answer) {
        return editor.withDialog([&] { editor.shortcut(Qt::Key_E); }, answer);
    }

    static void setFirstState(EditorWindow& editor, const std::string& name, const std::string& entry = {}) {
        Chart chart = editor.chart();
        State& state = chart.root.edit().children.front().edit();
        state.name = name;
        state.entry = entry;
        editor.document().apply("Edit", chart);
    }

    static QString saveAndAnswer(EditorWindow& editor, QMessageBox::StandardButton button) {
        return editor.withMessage([&] { editor.shortcut(Qt::Key_S); }, button);
    }

    static std::string scratchFile(EditorWindow& editor, const QString& name) {
        return bytesOf(editor.scratchPath(name).toStdString());
    }

private slots:
    void exportsForAnEngineAndThenOnEverySave() {
        EditorWindow editor;
        editor.openChart(lamp);
        QVERIFY(editor.withFileDialog(
            [&] { editor.shortcut(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier); },
            editor.scratchPath("lamp")));
        QVERIFY(withExportDialog(editor, [](QWidget& dialog) { exportAs(dialog, "Lua", "game", true); }));
        VERIFY_CONTAINS(scratchFile(editor, "game/lamp_bindings.lua"), "OFF");
        QVERIFY(QFileInfo::exists(editor.scratchPath("game/statewick.lua")));

        setFirstState(editor, "Dark");
        QCOMPARE(saveAndAnswer(editor, QMessageBox::No), "");
        VERIFY_CONTAINS(scratchFile(editor, "game/lamp.json"), "Dark");
        VERIFY_CONTAINS(scratchFile(editor, "lamp.fsm.json"),
                        withQuotes("`export`: {`runtime`: `lua`, `to`: `game`, `onSave`: true}"));

        setFirstState(editor, "Broken", "nonsense()");
        editor.shortcut(Qt::Key_S);
        VERIFY_CONTAINS(scratchFile(editor, "lamp.fsm.json"), "Broken");
        VERIFY_CONTAINS(scratchFile(editor, "game/lamp.json"), "Dark");
    }

    void theDialogRecallsTheTargetAndAChartThatMovesKeepsIt() {
        EditorWindow editor;
        editor.openChart(std::string("`export`: {`format`: `events-lua`, `to`: `table.lua`}, ") + lamp);
        QVERIFY(QDir(editor.scratchPath(".")).mkdir("deeper"));
        QVERIFY(QFile::remove(toQString(editor.document().path())));
        QVERIFY(editor.withFileDialog(
            [&] { editor.shortcut(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier); },
            editor.scratchPath("deeper/lamp")));
        QCOMPARE(editor.chart().exportTarget->to, "../table.lua");
        QVERIFY(!QFileInfo::exists(editor.scratchPath("table.lua")));

        QVERIFY(withExportDialog(editor, [](QWidget& dialog) { pressKey(&dialog, Qt::Key_Return); }));
        VERIFY_CONTAINS(scratchFile(editor, "table.lua"), withQuotes("initial = `Off`"));
        QVERIFY(!editor.document().isModified());
    }

    void aCopyDoesNotExportOverItsOriginal() {
        EditorWindow editor;
        editor.openChart(lamp);
        QVERIFY(
            withExportDialog(editor, [](QWidget& dialog) { exportAs(dialog, "Engine", "lamp.json", true); }));
        editor.shortcut(Qt::Key_S);
        const std::string originalId = editor.chart().id;
        const std::string original = scratchFile(editor, "chart.fsm.json");
        const std::string exported = scratchFile(editor, "lamp.json");

        setFirstState(editor, "Elite");
        QVERIFY(editor.withFileDialog(
            [&] { editor.shortcut(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier); },
            editor.scratchPath("elite")));
        QVERIFY(editor.window().statusBar()->currentMessage().contains("does not export where its original"));
        // Not even from before the copy was made.
        editor.shortcut(Qt::Key_Z);
        setFirstState(editor, "Veteran");
        QCOMPARE(saveAndAnswer(editor, QMessageBox::No), "");
        const Chart copy = readChartFile(editor.scratchPath("elite.fsm.json").toStdString())->chart;
        QCOMPARE(copy.root->children.front()->name, "Veteran");
        QVERIFY(!copy.id.empty() && copy.id != originalId && !copy.exportTarget);
        QCOMPARE(scratchFile(editor, "chart.fsm.json"), original);
        QCOMPARE(scratchFile(editor, "lamp.json"), exported);
    }

    void anotherChartsExportIsReplacedOnlyOnRequestAndKept() {
        EditorWindow editor;
        editor.openChart(lamp);
        QVERIFY(withExportDialog(editor, [](QWidget& dialog) { exportAs(dialog, "Engine", "lamp.json"); }));
        const std::string first = scratchFile(editor, "lamp.json");
        const QString twin = editor.scratchPath("twin.fsm.json");
        QVERIFY(QFile::copy(editor.scratchPath("chart.fsm.json"), twin));
        editor.window().openFile(twin);
        setFirstState(editor, "Twin");

        QVERIFY(withExportDialog(editor, [&](QWidget& dialog) {
            exportAs(dialog, "Engine", "lamp.json");
            const bool namesBoth = editor.showsText("chart.fsm.json, and that of") &&
                                   editor.showsText("twin.fsm.json would replace");
            const bool isUntouched = scratchFile(editor, "lamp.json") == first;
            pressKey(&dialog, Qt::Key_R, Qt::AltModifier);
            QVERIFY(namesBoth && isUntouched);
        }));
        VERIFY_CONTAINS(scratchFile(editor, "lamp.json"), "Twin");
        QCOMPARE(scratchFile(editor, ".statewick/replaced/lamp.json.orig"), first);
    }

    void aStrangersChartAsksBeforeItExportsOnSave() {
        EditorWindow editor;
        editor.openChart(std::string("`export`: {`to`: `first.json`, `onSave`: true}, ") + lamp);
        QVERIFY(saveAndAnswer(editor, QMessageBox::No).contains("first.json"));
        QCOMPARE(saveAndAnswer(editor, QMessageBox::Yes), "");
        QVERIFY(!QFileInfo::exists(editor.scratchPath("first.json")));

        Chart chart = editor.chart();
        chart.exportTarget->to = "second.json";
        editor.document().apply("Edit", chart);
        QVERIFY(saveAndAnswer(editor, QMessageBox::Yes).contains("second.json"));
        VERIFY_CONTAINS(scratchFile(editor, "second.json"), "statewickEngine");
        QCOMPARE(saveAndAnswer(editor, QMessageBox::No), "");
    }

    void thePathFollowsTheChoice() {
        EditorWindow editor;
        editor.openChart(lamp);
        QStringList paths;
        QVERIFY(withExportDialog(editor, [&](QWidget& dialog) {
            auto* kind = dialog.findChild<QComboBox*>();
            auto* path = dialog.findChild<QLineEdit*>();
            const auto choose = [&](const char* name) {
                kind->setCurrentIndex(kind->findText(name, Qt::MatchStartsWith));
                paths << QDir::fromNativeSeparators(path->text());
            };
            choose("Engine JSON");
            choose("Lua");
            path->setText("game/npc");
            choose("C++");
            choose("Engine JSON");
            path->setText("game/npc/table.json");
            choose("Table of events, in Lua");
            choose("Godot");
            pressKey(&dialog, Qt::Key_Escape);
        }));
        QVERIFY(paths.front().endsWith(".json"));
        QCOMPARE(paths.mid(1), QStringList({"", "game/npc", "game/npc/" + paths.front(), "game/npc/table.lua",
                                            "game/npc"}));
    }

    void aRefusalIsShownInTheDialogAndNothingIsRemembered() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `Outer`, `states`: [{`name`: `Inner`}]}]");
        bool showedWhy = false;
        QVERIFY(withExportDialog(editor, [&](QWidget& dialog) {
            exportAs(dialog, "Table of states", "table");
            showedWhy = editor.showsText("Outer: a plain table cannot say nested states");
            pressKey(&dialog, Qt::Key_Escape);
        }));
        QVERIFY(showedWhy);
        QVERIFY(!editor.chart().exportTarget);
        QVERIFY(!QFileInfo::exists(editor.scratchPath("table.json")));
    }
};

STATEWICK_SUITE(GameExportTest)
#include "game_export_test.moc"
