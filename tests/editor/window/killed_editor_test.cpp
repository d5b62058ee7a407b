#include "core/chart/chart_index.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QProcess>

using namespace statewick;
using namespace statewick::test;

/// Runs the real program twice, worked by the plugin in `tests/puppet`.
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
};

STATEWICK_SUITE(KilledEditorTest)
#include "killed_editor_test.moc"
