#include "app/desktop/disk_follower.h"
#include "core/chart/chart_writer.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/comma_locale.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QDir>
#include <QMessageBox>

#include <filesystem>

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

    /// The bytes that the editor saves after a move and a typed fraction.
    static std::string savedAfterEditing() {
        EditorWindow editor;
        editor.openChart(
            "`variables`: [{`name`: `speed`, `type`: `float`, `value`: 0.25}],"
            "`states`: [{`name`: `A`, `id`: `a`}], `transitions`: [{`from`: `A`, `after`: `0.5s`}],"
            "`layout`: {`a`: {`x`: 12000, `y`: 40}}");
        editor.clickState("A");
        editor.shortcut(Qt::Key_Right, {});
        editor.clickLabel(0);
        editor.fill("Cost, for planning", "1234.5");
        editor.shortcut(Qt::Key_S);
        return bytesOf(editor.document().path());
    }

private slots:
    void aCommaDecimalLocaleSavesTheSameBytes() {
        const std::string plain = savedAfterEditing();
        for (const char* part : {"`value`: 0.25", "`cost`: 1234.5", "`x`: 1200"}) {
            VERIFY_CONTAINS(plain, withQuotes(part));
        }
        const CommaLocale german;
        if (!german.isInForce()) {
            QSKIP("This system has no German locale, and cannot make one");
        }
        QCOMPARE(savedAfterEditing(), plain);
    }

    void twoEdgesDrawnBetweenOnePairBothSurvive() {
        EditorWindow editor;
        editor.openChart("`states`: [{`name`: `A`}, {`name`: `B`}]");
        for (int edge = 0; edge < 2; ++edge) {
            drag(editor.canvas().viewport(), editor.stateCentre("A"), editor.stateCentre("B"),
                 Qt::ShiftModifier);
            typeText(&editor.window(), "after 1s");
            editor.shortcut(Qt::Key_Return, {});
        }
        editor.shortcut(Qt::Key_S);
        const Chart reopened = readChartFile(editor.document().path())->chart;
        QCOMPARE(reopened.transitions->size(), 2U);
        for (const Shared<Transition>& edge : *reopened.transitions) {
            QVERIFY(edge->from == References{"A"} && edge->to == References{"B"} && edge->after == "1s");
        }
    }

    void unknownKeysOutliveEditsOfWhatHoldsThem() {
        EditorWindow editor;
        editor.openChart("`k1`: {`z`: 1.50}, `events`: [{`name`: `go`, `k2`: 2}],"
                         "`states`: [{`name`: `A`, `id`: `a`, `k3`: 3}, {`name`: `B`}],"
                         "`transitions`: [{`from`: `A`, `on`: `go`, `to`: `B`, `k4`: 4}],"
                         "`layout`: {`a`: {`x`: 0, `y`: 0, `k5`: 5}, `k6`: 6}");
        editor.clickState("A");
        editor.shortcut(Qt::Key_Down, {});
        editor.fill("Name", "Idle");
        editor.clickLabel(0);
        editor.fill("Only if", "1 < 2");
        editor.shortcut(Qt::Key_L);
        editor.shortcut(Qt::Key_S);
        const std::string saved = bytesOf(editor.document().path());
        for (const char* part : {"`Idle`", "`1 < 2`", "`k1`: {`z`: 1.50}", "`k2`: 2", "`k3`: 3", "`k4`: 4",
                                 "`k5`: 5", "`k6`: 6"}) {
            VERIFY_CONTAINS(saved, withQuotes(part));
        }
    }

    void aNewerFileIsRefusedByNameAndLeftAlone() {
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        const QTemporaryDir folder;
        const std::string bytes = withQuotes("{`statewick`: 3, `states`: []}");
        const std::string path = writeScratch(folder, "future.fsm.json", bytes);
        const QString message = editor.withMessage(
            [&] { editor.window().openFile(QString::fromStdString(path)); }, QMessageBox::Ok);
        VERIFY_CONTAINS(message.toStdString(), "future.fsm.json");
        VERIFY_CONTAINS(message.toStdString(), "format version 3");
        QCOMPARE(editor.window().fileCount(), 0);
        QCOMPARE(bytesOf(path), bytes);
    }

    void openingAndRunningAFileWritesNothing() {
        EditorWindow editor;
        const QTemporaryDir folder;
        const std::string bytes =
            withQuotes("// No ids, no layout.\n{`statewick`: 1, `states`: [{`name`: `A`}]}");
        const std::string path = writeScratch(folder, "plain.fsm.json", bytes);
        const auto written = std::filesystem::last_write_time(path) - std::chrono::hours(1);
        std::filesystem::last_write_time(path, written);
        editor.window().openFile(QString::fromStdString(path));
        editor.shortcut(Qt::Key_F5, {});
        QVERIFY(editor.window().current().simulator().isOn());
        QVERIFY(editor.window().close());
        QCOMPARE(bytesOf(path), bytes);
        QVERIFY(std::filesystem::last_write_time(path) == written);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"plain.fsm.json"});
    }

    void savingNeverWritesIntoTheOldFile() {
        EditorWindow editor;
        editor.openChart(oneState);
        const std::string path = editor.document().path();
        const std::string before = bytesOf(path);
        // A second name for the old file, which would show any byte that was written into it.
        std::filesystem::create_hard_link(path, path + ".old");
        editor.fill("Name", "Edited");
        editor.shortcut(Qt::Key_S);
        QCOMPARE(bytesOf(path + ".old"), before);
        QCOMPARE(readChartFile(path)->chart.name, std::string("Edited"));
        QCOMPARE(QDir(editor.scratchPath({})).entryList(QDir::Files | QDir::Hidden).size(), 2);
    }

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
        QCOMPARE(editor.window().fileCount(), 0);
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

    void aNoteThatIsBeingTypedCountsAsAnEdit() {
        EditorWindow editor;
        editor.openChart(oneState);
        editor.clickState("A");
        editor.shortcut(Qt::Key_O, {});
        typeText(&editor.canvas(), "Half a thought");
        const auto change = [&editor] {
            QEventLoop untilAnswered;
            connect(&editor.window().current().diskFollower().watch(), &PathWatch::changedOnDisk,
                    &untilAnswered, &QEventLoop::quit);
            overwrite(editor, "{`statewick`: 1, `states`: []}");
            untilAnswered.exec();
        };
        QVERIFY(editor.withMessage(change, QMessageBox::No).contains("Another program has changed"));
        VERIFY_CONTAINS(writeChart(editor.chart()), "Half a thought");
    }

    void aFileWithEditsAsksAndTheReloadCanBeUndone() {
        EditorWindow editor;
        editor.openChart(oneState);
        editor.fill("Name", "Mine");
        const auto changeTo = [&editor](const std::string& name) {
            return [&editor, name] {
                QEventLoop untilAnswered;
                connect(&editor.window().current().diskFollower().watch(), &PathWatch::changedOnDisk,
                        &untilAnswered, &QEventLoop::quit);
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
