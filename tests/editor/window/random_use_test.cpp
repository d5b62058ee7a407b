#include "app/desktop/open_balance.h"
#include "app/desktop/open_chart.h"
#include "core/chart/chart_writer.h"
#include "core/world/world_edits.h"
#include "tests/editor/window/random_user.h"
#include "tests/editor/world/world_rig.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QUndoStack>

using namespace statewick;
using namespace statewick::test;

namespace {

constexpr int gesturesInARun = 200;

std::string textToSave(OpenFile& file) {
    return file.document().snapshot()();
}

/// One double click can both open a file and edit it.
std::string textAsOpened(OpenFile& file) {
    const int edits = file.document().undoStack().index();
    file.document().undoStack().setIndex(0);
    std::string text = textToSave(file);
    file.document().undoStack().setIndex(edits);
    return text;
}

/// What `text` is saved as after it has been read, or why it cannot be read.
std::string textAfterReopening(OpenFile& file, const std::string& text) {
    if (qobject_cast<OpenWorld*>(&file)) {
        const Result<WorldFile> world = readWorld(text, file.document().path());
        return world ? writeWorld(world->json) : world.error().message;
    }
    if (qobject_cast<OpenBalance*>(&file)) {
        const Result<BalanceFile> balance = readBalance(text, file.document().path());
        return balance ? writeBalance(balance->json) : balance.error().message;
    }
    const Result<ChartFile> chart = readChart(text);
    return chart ? writeChart(chart->chart) : chart.error().message;
}

} // namespace

class RandomUseTest : public QObject {
    Q_OBJECT

private slots:
    void whateverIsDoneReopensAndUndoes_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("seed");
        const QStringList names{"boss.fsm",     "guard.fsm",       "depot.world", "chop-wood.fsm",
                                "duel.balance", "storyteller.fsm", "mob.fsm",     "combat.world",
                                "sentry.fsm",   "meadow.world"};
        const int runs = std::max(qEnvironmentVariableIntValue("STATEWICK_RANDOM_RUNS"), 6);
        for (int seed = 0; seed < runs; ++seed) {
            QTest::addRow("%d", seed) << names[seed % names.size()] << seed;
        }
    }

    void whateverIsDoneReopensAndUndoes() {
        QFETCH(QString, name);
        QFETCH(int, seed);
        WorldRig editor;
        editor.writeJson(
            "duel.balance.json",
            replaced(bytesOf(sourcePath("resources/examples/duel.balance.json")), "10000", "20"));
        editor.window().openFile(editor.scratchPath(name + ".json"));
        QGuiApplication::clipboard()->clear();
        // A world's agents and a chart's included states open further tabs.
        std::map<OpenFile*, std::string> firstTexts;
        RandomUser user(editor, static_cast<unsigned>(seed));
        for (int step = 0; step < gesturesInARun; ++step) {
            OpenFile& file = *editor.window().currentFile();
            if (!firstTexts.contains(&file)) {
                firstTexts[&file] = textAsOpened(file);
            }
            user.act();
            const std::string saved = textToSave(file);
            QCOMPARE(textAfterReopening(file, saved), saved);
        }
        MainWindow::commitTyping();
        for (const auto& [file, first] : firstTexts) {
            m_edits += file->document().undoStack().count();
            file->document().undoStack().setIndex(0);
            QCOMPARE(textToSave(*file), first);
        }
        ++m_runs;
    }

    void cleanupTestCase() {
        qInfo("%d gestures made %d edits", m_runs * gesturesInARun, m_edits);
        QVERIFY(m_edits >= m_runs);
    }

private:
    int m_runs = 0;
    int m_edits = 0;
};

STATEWICK_SUITE(RandomUseTest)
#include "random_use_test.moc"
