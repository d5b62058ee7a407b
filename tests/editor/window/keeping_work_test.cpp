#include "core/chart/chart_writer.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"
#include "tests/editor/support/editor_window.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QDir>
#include <QMessageBox>

using namespace statewick;
using namespace statewick::test;

class KeepingWorkTest : public QObject {
    Q_OBJECT

    static constexpr const char* oneState = "`name`: `First`, `states`: [{`name`: `A`, `kind`: `final`}]";
    static constexpr int patience = 60'000;

    static QFileInfoList copies() {
        return QDir(recoveryFolder()).entryInfoList({"*.fsm.json"}, QDir::Files);
    }

    static void overwrite(const EditorWindow& editor, const std::string& text) {
        QVERIFY(!writeFile(editor.document().path(), withQuotes(text)));
    }

    /// Leaves what a killed editor would: the copy, with no process behind it.
    static void abandonEdit(EditorWindow& editor) {
        editor.openChart(oneState);
        editor.fill("Name", "Edited");
        QTRY_COMPARE_WITH_TIMEOUT(copies().size(), 1, patience);
        QVERIFY(findAbandonedWork().empty());
        QVERIFY(editor.window().current().recoveryCopy().writeNow());
        QVERIFY(QFile::copy(copies().front().filePath(), recoveryFolder() + "/killed.fsm.json"));
        editor.withMessage([&] { editor.shortcut(Qt::Key_W); }, QMessageBox::Discard);
        QCOMPARE(copies().size(), 1);
    }

private slots:
    void abandonedWorkIsOfferedBackOnTopOfItsFile() {
        EditorWindow editor;
        abandonEdit(editor);
        const auto offer = [&] { editor.window().offerAbandonedWork(); };
        QVERIFY(editor.withMessage(offer, QMessageBox::Cancel).contains("chart.fsm.json"));
        QCOMPARE(findAbandonedWork().size(), std::size_t{1});

        editor.withMessage(offer, QMessageBox::Yes);
        QCOMPARE(editor.chart().name, std::string("Edited"));
        QCOMPARE(readChartFile(editor.document().path())->chart.name, std::string("First"));
        QVERIFY(findAbandonedWork().empty());
        QCOMPARE(copies().size(), 1);
        editor.shortcut(Qt::Key_S);
        QCOMPARE(readChartFile(editor.document().path())->chart.name, std::string("Edited"));
        QVERIFY(copies().isEmpty());
    }

    void abandonedWorkCanBeDiscarded() {
        EditorWindow editor;
        abandonEdit(editor);
        editor.withMessage([&] { editor.window().offerAbandonedWork(); }, QMessageBox::Discard);
        QVERIFY(copies().isEmpty());
        QVERIFY(editor.document().path().empty());
    }

    void aFileWithoutEditsFollowsTheDisk() {
        EditorWindow editor;
        editor.openChart(oneState);
        for (const char* name : {"Second", "Third"}) {
            overwrite(editor,
                      std::string("{`statewick`: 1, `states`: [{`name`: `A`}], `name`: `") + name + "`}");
            QTRY_COMPARE_WITH_TIMEOUT(editor.chart().name, std::string(name), patience);
            QVERIFY(!editor.document().isModified());
        }
        overwrite(editor, "{`statewick`: 1, `sta");
        QTRY_VERIFY_WITH_TIMEOUT(editor.document().isModified(), patience);
        QCOMPARE(editor.chart().name, std::string("Third"));
    }

    void aFileWithEditsAsksAndTheReloadCanBeUndone() {
        EditorWindow editor;
        editor.openChart(oneState);
        editor.fill("Name", "Mine");
        const auto changeTo = [&editor](const std::string& name) {
            return [&editor, name] {
                QEventLoop untilAnswered;
                connect(&editor.window().current().fileWatch(), &FileWatch::changedOnDisk, &untilAnswered,
                        &QEventLoop::quit);
                overwrite(editor, "{`statewick`: 1, `states`: [], `name`: `" + name + "`}");
                untilAnswered.exec();
            };
        };
        QVERIFY(
            editor.withMessage(changeTo("Theirs"), QMessageBox::No).contains("Another program has changed"));
        QCOMPARE(editor.chart().name, std::string("Mine"));
        editor.withMessage(changeTo("Theirs again"), QMessageBox::Yes);
        QCOMPARE(editor.chart().name, std::string("Theirs again"));
        editor.shortcut(Qt::Key_Z);
        QCOMPARE(editor.chart().name, std::string("Mine"));
        QVERIFY(editor.document().isModified());
    }
};

STATEWICK_SUITE(KeepingWorkTest)
#include "keeping_work_test.moc"
