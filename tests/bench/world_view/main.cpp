// A crowd playing in the real window: how long each frame takes, and how far the clock keeps up.
#include "app/desktop/example_catalogue.h"
#include "app/desktop/main_window.h"
#include "app/desktop/open_world.h"
#include "core/files/write_file.h"
#include "editor/theme/theme.h"
#include "tests/bench/canvas/canvas_bench.h"
#include "tests/editor/support/input.h"

#include <QApplication>
#include <QTemporaryDir>

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace statewick::bench {
namespace {

/// No creature has starved by then.
constexpr int millisecondsPlayed = 1900;
constexpr int timesPlayed = 3;

/// The meadow's creatures, with a pickup for every four and twenty cells for each agent.
std::string crowdedMeadow(int agents) {
    return fmt::format(
        R"({{"statewickWorld": 1, "grid": {{"width": {0}, "height": {0}}},
             "templates": {{"creature": "{3}/creature.fsm.json", "pickup": "{3}/pickup.fsm.json"}},
             "agents": [{{"name": "creature", "template": "creature", "count": {1}, "setup": {{"energy": 20}}}},
                        {{"name": "berry", "template": "pickup", "count": {2}, "setup": {{"food": 5}}}}]}})",
        static_cast<int>(std::sqrt(20.0 * agents)), agents - agents / 5, agents / 5,
        examplesFolder().toStdString());
}

/// A frame is from one change of the run to the next, with all the painting between them.
void playAndTime(MainWindow& window, RunControl& run, const char* shown) {
    std::vector<double> frames;
    QElapsedTimer sinceFrame;
    qint64 wallClock = 0;
    for (int time = 0; time < timesPlayed; ++time) {
        run.restart();
        QCoreApplication::processEvents();
        run.setDrive(RunControl::Drive::Playing);
        QEventLoop playing;
        QElapsedTimer sinceStart;
        sinceStart.start();
        sinceFrame.start();
        QObject::connect(&run, &RunControl::changed, &playing, [&] {
            frames.push_back(static_cast<double>(sinceFrame.nsecsElapsed()) / 1e6);
            sinceFrame.start();
            // So that a frame without a tick draws the whole window too.
            window.update();
            if (run.session().now() >= millisecondsPlayed) {
                playing.quit();
            }
        });
        playing.exec();
        wallClock += sinceStart.elapsed();
        run.setDrive(RunControl::Drive::Still);
    }
    std::ranges::sort(frames);
    fmt::print("{:28} {:8.0f} {:10.1f} {:10.1f} {:8.2f}\n", shown,
               1000.0 * static_cast<double>(frames.size()) / static_cast<double>(wallClock),
               frames[frames.size() * 95 / 100], frames.back(),
               timesPlayed * millisecondsPlayed / static_cast<double>(wallClock));
}

void timeRewinds(RunControl& run, QWidget& grid) {
    std::mt19937 random(1);
    const std::deque<Journal::Entry>& rows = run.session().journal().entries();
    const FrameTimes times = timeFrames(grid, 50, [&](int) { run.seek(rows[random() % rows.size()].end); });
    fmt::print("a rewind to any row, with its frame: {:.1f} ms, worst {:.1f}\n", times.median, times.worst);
}

int measureWorldView(int agents, const QString& path) {
    if (writeFile(path.toStdString(), crowdedMeadow(agents))) {
        return 1;
    }
    MainWindow window;
    test::showAndActivate(&window);
    window.openFile(path);
    window.setSimulating(true);
    OpenWorld& world = *qobject_cast<OpenWorld*>(window.currentFile());
    if (!world.runControl().isOn()) {
        return 1;
    }
    fmt::print("{:<28} {:>8} {:>10} {:>10} {:>8}\n", fmt::format("{} agents", agents), "frames/s",
               "95% in ms", "worst", "speed");
    playAndTime(window, world.runControl(), "table and log");
    world.page()->commands().openAgent();
    window.docks().focus(Docks::Panel::Timeline);
    playAndTime(window, world.runControl(), "chart and conversations");
    timeRewinds(world.runControl(), world.page()->grid());
    fmt::print("peak memory: {:.0f} MB\n", peakMegabytes());
    return 0;
}

} // namespace
} // namespace statewick::bench

int main(int argc, char** argv) {
    const QTemporaryDir folder;
    statewick::bench::runOffScreenIn(folder.path());
    QApplication application(argc, argv);
    statewick::applyTheme(application);
    const int agents = QApplication::arguments().value(1, "2000").toInt();
    return statewick::bench::measureWorldView(agents, folder.filePath("crowd.world.json"));
}
