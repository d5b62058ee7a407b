#include "app/desktop/preferences.h"
#include "core/chart/chart_writer.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/mishaps.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QThreadPool>
#include <QWindow>

using namespace statewick;
using namespace statewick::test;

class MainWindowTest : public QObject {
    Q_OBJECT

    static constexpr const char* twoStates =
        "`events`: [`go`], `states`: [{`name`: `A`}, {`name`: `B`, `kind`: `final`}],"
        "`transitions`: [{`from`: `A`, `on`: `go`, `to`: `B`}]";

private slots:
    void everyExampleOpensUnchangedAndClean() {
        EditorWindow editor;
        const std::vector<std::string> paths = sourceFiles("resources/examples", ".fsm.json");
        QVERIFY(paths.size() > 10);
        for (const std::string& path : paths) {
            editor.window().openFile(QString::fromStdString(path));
            QCOMPARE(editor.document().path(), path);
            QVERIFY(!editor.document().isModified());
            QCOMPARE(editor.problemCodes(), std::vector<std::string>{});
            editor.shortcut(Qt::Key_W);
        }
        QCOMPARE(editor.window().fileCount(), 0);
    }

    void aChartThatIsOpenedIsCheckedOnce() {
        EditorWindow editor;
        editor.window().openFile(QString::fromStdString(example("robot").path));
        const LiveCheck& check = editor.window().current().check();
        QThreadPool::globalInstance()->waitForDone();
        // Delivers the first result, which would be dropped if a second check had been asked for.
        QCoreApplication::sendPostedEvents();
        QVERIFY(check.isCurrent());
    }

    void aTabIsCheckedAgainWhenAFileThatItUsesMayHaveChanged() {
        EditorWindow editor;
        editor.openChart("`uses`: [`late.fsm.json`], `states`: [{`name`: `A`, `kind`: `final`}]");
        QCOMPARE(editor.problemCodes().size(), 1U);
        editor.shortcut(Qt::Key_N);
        QVERIFY(!writeFile(editor.scratchPath("late.fsm.json").toStdString(),
                           withQuotes("{`statewick`: 1, `states`: []}")));
        editor.shortcut(Qt::Key_Tab);
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{});
    }

    void anUnreadableFileGetsAMessageWithItsPlace() {
        EditorWindow editor;
        const QString path = editor.scratchPath("cut.fsm.json");
        QVERIFY(!writeFile(path.toStdString(), withQuotes("{`statewick`: 1,\n  `states`: [")));
        const QString message = editor.withMessage([&] { editor.window().openFile(path); }, QMessageBox::Ok);
        QVERIFY2(message.contains("line 2, column 14") && message.contains("cut short"), qPrintable(message));
        QVERIFY(editor.document().path().empty());
    }

    void closingAsksAboutChanges() {
        EditorWindow editor;
        editor.openChart(twoStates);
        const std::string path = editor.document().path();
        const std::string before = *readFile(path);
        editor.fill("Name", "Edited");
        QVERIFY(editor.withMessage([&] { editor.window().close(); }, QMessageBox::Cancel)
                    .contains("chart.fsm.json"));
        QVERIFY(editor.window().isVisible());
        QCOMPARE(*readFile(path), before);
        editor.withMessage([&] { editor.shortcut(Qt::Key_W); }, QMessageBox::Save);
        QCOMPARE(readChartFile(path)->chart.name, std::string("Edited"));
        QCOMPARE(editor.window().fileCount(), 0);
    }

    void closingFromAnotherWindowAsksAboutANoteThatIsBeingTyped() {
        EditorWindow editor;
        editor.openChart(twoStates);
        editor.shortcut(Qt::Key_1, Qt::AltModifier);
        editor.shortcut(Qt::Key_O, {});
        typeText(&editor.window(), "a plan");
        QWidget other;
        showAndActivate(&other);
        QVERIFY(!editor.window().isWindowModified());
        VERIFY_CONTAINS(
            editor.withMessage([&] { editor.window().close(); }, QMessageBox::Cancel).toStdString(),
            "chart.fsm.json");
        VERIFY_CONTAINS(writeChart(editor.chart()), "a plan");
    }

    void savingTakesANameThatIsStillBeingTyped() {
        EditorWindow editor;
        editor.openChart(twoStates);
        editor.clickState("A");
        editor.press("Name");
        editor.shortcut(Qt::Key_A);
        typeText(&editor.window(), "Idle");
        editor.shortcut(Qt::Key_S);
        QCOMPARE(readChartFile(editor.document().path())->chart.root->children[0]->name, std::string("Idle"));
    }

    void aFailedSaveSaysSoAndKeepsTheChanges() {
        EditorWindow editor;
        editor.openChart(twoStates);
        editor.fill("Name", "Edited");
        QVERIFY(QFile::setPermissions(editor.scratchPath("chart.fsm.json"), QFile::ReadOwner));
        QVERIFY(
            editor.withMessage([&] { editor.shortcut(Qt::Key_S); }, QMessageBox::Ok).contains("read-only"));
        QVERIFY(editor.document().isModified());
    }

#ifdef Q_OS_UNIX
    void aSaveToAFullDiskLosesNothingAndCanBeRepeated() {
        EditorWindow editor;
        editor.openChart(twoStates);
        const std::string path = editor.document().path();
        const std::string before = bytesOf(path);
        editor.fill("Name", "Edited");
        const auto saveWithoutRoom = [&editor] {
            const FullDisk full(100);
            editor.shortcut(Qt::Key_S);
        };
        VERIFY_CONTAINS(editor.withMessage(saveWithoutRoom, QMessageBox::Ok).toStdString(), "left as it was");
        QCOMPARE(bytesOf(path), before);
        QVERIFY(editor.document().isModified());
        editor.shortcut(Qt::Key_S);
        QCOMPARE(readChartFile(path)->chart.name, "Edited");
    }
#endif

    void anExampleIsSavedElsewhereAndStillFindsWhatItUses() {
        EditorWindow editor;
        editor.openExample("robot");
        const std::string original = editor.document().path();
        const std::string before = *readFile(original);
        QVERIFY(
            editor.withFileDialog([&] { editor.shortcut(Qt::Key_S); }, editor.scratchPath("robot.fsm.json")));
        QCOMPARE(*readFile(original), before);
        QCOMPARE(editor.document().path(), editor.scratchPath("robot.fsm.json").toStdString());
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{});
        QVERIFY(!editor.document().isModified());
    }

    void aChartWithErrorsSavesButDoesNotExport() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`, `entry`: `hp = 1`}]");
        QVERIFY(editor.withMessage([&] { editor.pressToolButton("export"); }, QMessageBox::Ok)
                    .contains("'hp' is not declared"));
        editor.pressToolButton("save");
        QCOMPARE(*readFile(editor.document().path()), writeChart(editor.chart()));
    }

    void findsElementsAndCommandsByTheirText() {
        EditorWindow editor;
        editor.openExample("mob");
        editor.shortcut(Qt::Key_F);
        editor.pick("affordable");
        QVERIFY(editor.document().selection() ==
                std::vector{Element::transition((*editor.chart().transitions)[6]->id)});
        editor.shortcut(Qt::Key_F);
        editor.pick("ready");
        QVERIFY(editor.document().selection() == std::vector{Element::state(idOf(editor.chart(), "READY"))});
        editor.shortcut(Qt::Key_K);
        editor.pick("simul");
        QVERIFY(editor.window().current().simulator().isOn());
    }

    void aFileDroppedOnTheCanvasOpensAndIsRemembered() {
        EditorWindow editor;
        const QString path = QString::fromStdString(example("raft").path);
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(path)});
        dropOn(&editor.canvas(), {50, 50}, dragged);
        QTRY_COMPARE(editor.chart().name, std::string("Castaway"));
        QCOMPARE(recentFiles().front(), path);
    }

    void aClosedDockStaysClosedInTheNextRun() {
        {
            EditorWindow editor;
            editor.shortcut(Qt::Key_K);
            editor.pick("outline");
            QVERIFY(editor.window().close());
        }
        EditorWindow editor;
        QVERIFY(editor.find("Outline"));
        restoreArrangement(editor.window());
        QVERIFY(!editor.find("Outline"));
    }

    void exportsAPicture() {
        EditorWindow editor;
        editor.openChart(twoStates);
        QVERIFY(editor.withFileDialog(
            [&] { editor.shortcut(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); },
            editor.scratchPath("picture")));
        QVERIFY(QImage(editor.scratchPath("picture.png")).width() > 50);
    }

    void aProblemInAnIncludedChartOpensThatChart() {
        EditorWindow editor;
        const std::string inner = editor.scratchPath("inner.fsm.json").toStdString();
        QVERIFY(!writeFile(
            inner,
            withQuotes("{`statewick`: 1, `states`: [{`name`: `X`, `kind`: `final`, `entry`: `oops()`}]}")));
        editor.openChart("`states`: [{`name`: `Outer`, `chart`: `inner.fsm.json`}]");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{"unknown-name"});
        editor.clickRow("Problems", "oops");
        QVERIFY(editor.document().selection() == std::vector{Element::state(idOf(editor.chart(), "Outer"))});
        editor.clickRow("Problems", "oops", true);
        QCOMPARE(editor.document().path(), inner);
    }
};

STATEWICK_SUITE(MainWindowTest)
#include "main_window_test.moc"
