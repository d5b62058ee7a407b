// The real window in Game mode, beside the crowd of 2,000 in another process: game-mode-bench CPP_GAME
#include "app/desktop/main_window.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"
#include "core/runtime/definition/engine_json.h"
#include "editor/debugger/simulator.h"
#include "editor/theme/theme.h"
#include "editor/widgets/stored_preferences.h"
#include "tests/bench/canvas/canvas_bench.h"
#include "tests/editor/support/input.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>

#include <fmt/format.h>

#include <ctime>

namespace statewick::bench {
namespace {

constexpr const char* enemyPath = STATEWICK_WORKLOAD_DIR "/../link/enemy.fsm.json";

void runLoopUntil(const std::function<bool()>& isDone) {
    while (!isDone()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void measureWatching(MainWindow& window) {
    constexpr int seconds = 20;
    int updates = 0;
    const QObject counter;
    QObject::connect(&window.current().simulator(), &RunControl::changed, &counter,
                     [&updates] { ++updates; });
    FreezeWatch freezes;
    const std::clock_t began = std::clock();
    const QDeadlineTimer end(seconds * 1000);
    runLoopUntil([&end] { return end.hasExpired(); });
    const double busy = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    fmt::print("watching one of 2,000: {:.0f} updates a second, at {:.1f} ms of processor time each; the "
               "longest freeze is {:.0f} ms\n",
               static_cast<double>(updates) / seconds, busy * 1000 / updates, freezes.takeLongest());
}

void measureEdits(MainWindow& window) {
    const QString text = QString::fromStdString(*readTextFile(enemyPath));
    const Simulator& simulator = window.current().simulator();
    std::vector<double> times;
    for (int reach = 29; reach < 40; ++reach) {
        const Chart edited =
            readChart(QString(text).replace("28.0", QString::number(reach)).toStdString())->chart;
        times.push_back(millisecondsOf([&] {
            window.current().document().applyContent("Edit", edited, {});
            runLoopUntil([&] {
                return simulator.session().program()->constant("reach")->values[0].asFloat() == reach;
            });
        }));
    }
    std::ranges::sort(times);
    fmt::print("from an edit until the game has reloaded and its log is back: {:.0f} ms, worst {:.0f}\n",
               times[times.size() / 2], times.back());
}

} // namespace
} // namespace statewick::bench

int main(int argc, char** argv) {
    using namespace statewick;
    const QTemporaryDir folder;
    bench::runOffScreenIn(folder.path());
    QApplication application(argc, argv);
    applyTheme(application);
    storedPreferences().setValue("game/port", 0);
    MainWindow window;
    test::showAndActivate(&window);
    window.openFile(bench::enemyPath);
    window.setListening(true);
    static_cast<void>(writeFile(folder.filePath("enemy.json").toStdString(),
                                writeEngineJson((*window.current().compileForUse())->definition)));

    GameLink& link = window.gameLink();
    qputenv("STATEWICK_PORT", QByteArray::number(link.port()));
    qputenv("STATEWICK_PACED", "1");
    QProcess game;
    game.setWorkingDirectory(folder.path());
    game.start(QFileInfo(QApplication::arguments().value(1)).absoluteFilePath(), {});
    bench::runLoopUntil(
        [&link] { return !link.games().empty() && link.games().front()->machines().size() == 2000; });
    link.watch(*link.games().front(), 1);
    bench::runLoopUntil([&window] { return window.current().simulator().watched() != nullptr; });
    bench::measureWatching(window);
    bench::measureEdits(window);
    game.kill();
    game.waitForFinished();
}
