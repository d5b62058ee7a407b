#include "core/chart/chart_writer.h"
#include "core/files/write_file.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QListWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QWindow>

using namespace statewick;
using namespace statewick::test;

class ImportingTest : public QObject {
    Q_OBJECT

    static constexpr const char* door =
        "stateDiagram-v2\n[*] --> Shut\nShut --> Open : push\nOpen --> Shut : pull\n";
    static constexpr const char* lossy = "from,event,guard,action,to\nA,go,,,B\nB,go,a?.b > 1,,A\n";

    static QString written(const EditorWindow& editor, const QString& name, const std::string& text) {
        const QString path = editor.scratchPath(name);
        return writeFile(path.toStdString(), text) ? QString() : path;
    }

    static void drop(EditorWindow& editor, const QMimeData& dragged) {
        dropOn(&editor.window(), editor.window().rect().center(), dragged);
    }

private slots:
    void anOpenedFileIsLaidOutRunsAndIsSavedBesideItsSource() {
        EditorWindow editor;
        const QString path = written(editor, "door.mmd", door);
        QVERIFY(editor.withFileDialog([&] { editor.shortcut(Qt::Key_O); }, path));
        QCOMPARE(editor.window().currentFile()->document().title(), QString("door.mmd (imported)"));
        QVERIFY((editor.stateCentre("Shut") - editor.stateCentre("Open")).manhattanLength() > 80);
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{});
        QVERIFY(!editor.find("Import losses"));
        editor.window().setSimulating(true);
        QVERIFY(editor.window().current().simulator().isOn());
        editor.window().setSimulating(false);

        QVERIFY(editor.withDialog([&] { editor.shortcut(Qt::Key_S); },
                                  [](QWidget& dialog) { qobject_cast<QDialog*>(&dialog)->accept(); }));
        QCOMPARE(bytesOf(editor.scratchPath("door.fsm.json").toStdString()), writeChart(editor.chart()));
        QCOMPARE(bytesOf(path.toStdString()), std::string(door));
        QCOMPARE(editor.window().currentFile()->document().title(), QString("door.fsm.json"));
    }

    void theSourceIsNeverSavedOver() {
        EditorWindow editor;
        const std::string machine = "{\"initial\": \"a\", \"states\": {\"a\": {}}}";
        const QString path = written(editor, "machine.fsm.json", machine);
        editor.window().openFile(path);
        const std::optional<Error> failure = editor.window().current().document().saveAs(path.toStdString());
        VERIFY_CONTAINS(failure.value_or(Error()).message, "imported from");
        QCOMPARE(bytesOf(path.toStdString()), machine);
    }

    void aFileWithSeveralMachinesAsksForOne() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        const QString path =
            written(editor, "two.dot", "digraph door { start -> Shut }\ndigraph lamp { start -> Off }");
        const auto choose = [&](int row, Qt::Key key) {
            return editor.withDialog([&] { editor.window().openFile(path); },
                                     [&](QWidget& dialog) {
                                         auto* list = dialog.findChild<QListWidget*>();
                                         QCOMPARE(list->item(1)->text(), QString("lamp, at line 2"));
                                         list->setCurrentRow(row);
                                         QTest::keyClick(&dialog, key);
                                     });
        };
        QVERIFY(choose(1, Qt::Key_Escape));
        QCOMPARE(editor.window().fileCount(), 0);
        QVERIFY(choose(1, Qt::Key_Return));
        QCOMPARE(editor.window().currentFile()->document().title(), QString("lamp (imported)"));
        QVERIFY(!editor.find("Import losses"));
        QVERIFY(choose(0, Qt::Key_Return));
        QCOMPARE(editor.chart().name, std::string("door"));
        QCOMPARE(editor.window().fileCount(), 2);
    }

    void lossesAreShownAndLeadToTheirElement() {
        EditorWindow editor;
        editor.window().openFile(written(editor, "table.csv", lossy));
        const QStringList rows = editor.rowsOf("Import losses");
        QCOMPARE(rows.size(), 1);
        QVERIFY2(rows[0].startsWith("Line 3 | the condition 'a?.b > 1'"), qPrintable(rows[0]));
        editor.clickRow("Import losses", "Line 3");
        QVERIFY(editor.document().selection() ==
                std::vector{Element::transition(editor.chart().transitions->back()->id)});
        editor.shortcut(Qt::Key_N);
        QVERIFY(!editor.find("Import losses"));
    }

    void droppedFilesAndTextEachGetATab() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        const QString path = written(editor, "door.txt", door);
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(path), QUrl::fromLocalFile(written(editor, "table.csv", lossy))});
        drop(editor, files);
        QTRY_COMPARE(editor.window().fileCount(), 2);
        editor.window().openFile(path);
        QCOMPARE(editor.window().fileCount(), 2);
        QCOMPARE(editor.chart().name, std::string("door"));
        QMimeData text;
        text.setText("@startuml Lamp\n[*] --> Off\n@enduml");
        drop(editor, text);
        QTRY_COMPARE(editor.chart().name, std::string("Lamp"));
    }

    void pastingAtTheStartPageOrInANewChartGivesTheWholeMachine() {
        QGuiApplication::clipboard()->setText(door);
        for (const auto start : {EditorWindow::Start::AtStartPage, EditorWindow::Start::WithNewChart}) {
            EditorWindow editor(start);
            editor.shortcut(Qt::Key_V);
            QTRY_VERIFY(editor.window().currentFile() && editor.chart().transitions->size() == 2);
            QCOMPARE(editor.window().fileCount(), 1);
            QVERIFY(editor.window().currentFile()->document().isModified());
        }
    }

    void whatIsOpenedOrPastedArrivesTidied() {
        const char* wool = "from,event,to\n[*],,A\nA,hit,Z\nB,hit,Z\nC,hit,Z\n";
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `Mine`}]");
        QGuiApplication::clipboard()->setText(wool);
        editor.shortcut(Qt::Key_V);
        QCOMPARE(editor.chart().transitions->size(), 1U);
        QCOMPARE(editor.chart().transitions->front()->from, (References{"A", "B", "C"}));
        editor.window().openFile(written(editor, "wool.csv", wool));
        QCOMPARE(editor.chart().transitions->size(), 1U);
        QCOMPARE(editor.chart().transitions->front()->from, References{"*"});
    }

    void pastingAddsToAChartUnlessSomethingWouldGoUnseen() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `Mine`}]");
        QGuiApplication::clipboard()->setText(door);
        editor.shortcut(Qt::Key_V);
        QCOMPARE(editor.chart().root->children.size(), 3U);
        QCOMPARE(editor.chart().declared(DeclarationKind::Event).size(), 2U);
        editor.shortcut(Qt::Key_Z);
        QCOMPARE(editor.chart().root->children.size(), 1U);

        QGuiApplication::clipboard()->setText(lossy);
        editor.shortcut(Qt::Key_V);
        QTRY_COMPARE(editor.window().fileCount(), 2);
        QCOMPARE(editor.rowsOf("Import losses").size(), 1);
    }

    void anExportIsPreviewedWithItsLossesAndPastesBack() {
        EditorWindow editor;
        editor.openChart(
            "`variables`: [{`name`: `hp`, `value`: 3, `max`: 9}], `events`: [`go`], "
            "`states`: [{`name`: `A`}, {`name`: `B`}], `transitions`: ["
            "{`from`: `A`, `on`: `go`, `to`: `B`, `push`: true}, {`from`: `B`, `on`: `go`, `pop`: true}]");
        const auto open = [&] { editor.window().findChild<QAction*>("convert")->trigger(); };
        const auto textOf = [&](const char* name) {
            return qobject_cast<QPlainTextEdit*>(&editor.control(name))->toPlainText().toStdString();
        };
        QVERIFY(editor.withDialog(open, [&](QWidget& dialog) {
            dialog.findChild<QComboBox*>()->setCurrentText("PlantUML");
            VERIFY_CONTAINS(textOf("Preview"), "A --> B : go");
            VERIFY_CONTAINS(textOf("What is lost"), "only Statewick has a stack");
            pressKey(&dialog, Qt::Key_C, Qt::AltModifier);
        }));
        editor.shortcut(Qt::Key_N);
        editor.shortcut(Qt::Key_V);
        QTRY_COMPARE(editor.chart().transitions->size(), 1U);
        QVERIFY(editor.chart().declared(DeclarationKind::Variable).at(0).max == Json(9));
    }

    void damagedTextGetsAMessageWithItsLine() {
        EditorWindow editor;
        QGuiApplication::clipboard()->setText("stateDiagram-v2\nstate A {\n");
        const QString message = editor.withMessage(
            [&] {
                editor.shortcut(Qt::Key_V);
                QCoreApplication::processEvents();
            },
            QMessageBox::Ok);
        QVERIFY2(message.contains("line 2") && message.contains("never closed"), qPrintable(message));
    }
};

STATEWICK_SUITE(ImportingTest)
#include "importing_test.moc"
