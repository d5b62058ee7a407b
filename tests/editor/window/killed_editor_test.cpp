#include "core/chart/chart_index.h"
#include "tests/support/charts.h"
#include "tests/support/mishaps.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QProcess>

using namespace statewick;
using namespace statewick::test;

/// Runs the real program, worked by the plugin in `tests/puppet`.
class KilledEditorTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 120'000;

    static void start(QProcess& editor, const QTemporaryDir& home, const QStringList& arguments) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_DATA_HOME", home.filePath("data"));
        environment.insert("XDG_CONFIG_HOME", home.filePath("config"));
        environment.insert("QT_PLUGIN_PATH", QCoreApplication::applicationDirPath() + "/../test-plugins");
        editor.setProcessEnvironment(environment);
        editor.start(QCoreApplication::applicationDirPath() + "/statewick", arguments);
    }

private slots:
    void theNextStartOffersTheWorkBack() {
        const QTemporaryDir home;
        const std::string before = withQuotes("{`statewick`: 1, `states`: [{`name`: `Old`}]}");
        const std::string path = writeScratch(home, "work.fsm.json", before);
        const auto copies = [&home] {
            return QDir(home.filePath("data/statewick/recovery")).entryList({"*.fsm.json"}, QDir::Files);
        };

        QProcess editor;
        start(editor, home, {"-plugin", "puppet:edit", QString::fromStdString(path)});
        QTRY_COMPARE_WITH_TIMEOUT(copies().size(), 1, patience);
        editor.kill();
        QVERIFY(editor.waitForFinished(patience));
        QCOMPARE(editor.exitStatus(), QProcess::CrashExit);
        QCOMPARE(bytesOf(path), before);

        start(editor, home, {"-plugin", "puppet:restore"});
        QVERIFY(editor.waitForFinished(patience));
        QVERIFY(editor.exitStatus() == QProcess::NormalExit && editor.exitCode() == 0);
        VERIFY_CONTAINS(editor.readAllStandardOutput().toStdString(), "unsaved changes to " + path);
        const ChartIndex saved(readChartFile(path)->chart);
        QVERIFY(saved.resolve("Old") != noState && saved.resolve("Survivor") != noState);
        QCOMPARE(copies(), QStringList());
    }

    void aKillDuringASaveLeavesAWholeChart() {
        const std::string note(2 << 20, 'x');
        std::mt19937 dice(1);
        int interrupted = 0;
        for (int round = 0; round < 60 && interrupted < 3; ++round) {
            const QTemporaryDir home;
            const std::string path = writeScratch(
                home, "work/big.fsm.json",
                withQuotes("{`statewick`: 1, `unknown`: `" + note + "`, `states`: [{`name`: `Old`}]}"));
            QProcess editor;
            start(editor, home, {"-plugin", "puppet:save", QString::fromStdString(path)});
            interrupted += killWhileWriting(editor, path, dice) ? 1 : 0;
            const Result<ChartFile> left = readChartFile(path);
            VERIFY_RESULT(left);
            QVERIFY(ChartIndex(left->chart).resolve("Old") != noState);
            QVERIFY(bytesOf(path).find(note) != std::string::npos);
        }
        QCOMPARE(interrupted, 3);
    }
};

STATEWICK_SUITE(KilledEditorTest)
#include "killed_editor_test.moc"
