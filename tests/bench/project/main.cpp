// Projects of two sizes, and a merge of a large chart: project-bench STATEWICK_CLI
#include "app/desktop/main_window.h"
#include "core/chart/chart_writer.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"
#include "editor/theme/theme.h"
#include "tests/bench/canvas/canvas_bench.h"
#include "tests/editor/support/input.h"

#include <QApplication>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <fmt/format.h>

namespace statewick::bench {
namespace {

void putFile(const std::string& path, const std::string& text) {
    if (makeFolderFor(path) || writeFile(path, text)) {
        qFatal("Cannot write %s", path.c_str());
    }
}

/// The median of three runs, which must exit as expected.
double secondsOfProgram(const QString& program, const QStringList& arguments, const QString& folder,
                        int expected = 0) {
    std::array<double, 3> times{};
    for (double& time : times) {
        QProcess process;
        process.setWorkingDirectory(folder);
        process.setStandardOutputFile(QProcess::nullDevice());
        process.setStandardErrorFile(QProcess::nullDevice());
        time = millisecondsOf([&] {
                   process.start(program, arguments);
                   process.waitForFinished(-1);
               }) /
               1000;
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != expected) {
            qFatal("%s exits %d", qPrintable(arguments.join(' ')), process.exitCode());
        }
    }
    std::ranges::sort(times);
    return times[1];
}

/// Copies of the designs, in folders of fifty. All use one module, and each has a scenario.
void writeProjectOf(int count, const std::string& folder) {
    std::vector<std::string> designs = *filesAt(STATEWICK_WORKLOAD_DIR "/../fixtures/designs", {".fsm.json"});
    std::erase_if(designs, [](const std::string& path) { return path.ends_with(".frozen.fsm.json"); });
    putFile(folder + "/statewick.project.json",
            R"({"statewickProject": 1, "exports": [{"runtime": "godot", "to": "../game"}]})");
    putFile(folder + "/module.fsm.json", R"({"statewick": 1, "events": ["ping"], "states": []})");
    for (int number = 0; number < count; ++number) {
        Chart chart = readChartFile(designs[number % designs.size()])->chart;
        chart.id = chart.name = fmt::format("npc{}", number);
        chart.uses = {"../module.fsm.json"};
        const std::string stem = fmt::format("{}/group{}/npc{}", folder, number / 50, number);
        putFile(stem + ".fsm.json", writeChart(chart));
        putFile(stem + ".scenario", fmt::format("chart npc{}.fsm.json\nsend ping\n", number));
    }
}

void measureProject(const QString& cli, int count) {
    const QTemporaryDir top;
    const QString folder = top.filePath("charts");
    writeProjectOf(count, folder.toStdString());
    MainWindow window;
    test::showAndActivate(&window);
    const double opening = millisecondsOf([&] {
                               window.openFile(folder);
                               while (!window.project().live().project()) {
                                   QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
                               }
                               window.repaint();
                           }) /
                           1000;
    window.project().show({});
    const double exporting = secondsOfProgram(cli, {"export", "."}, folder);
    fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} | {:.2f} | {:.2f} |\n", count, opening,
               secondsOfProgram(cli, {"check", "."}, folder), exporting,
               secondsOfProgram(cli, {"export", ".", "--check"}, folder),
               secondsOfProgram(cli, {"rename", "module.fsm.json", "ping", "pong", "--dry-run"}, folder));
}

/// A ring in groups of ten. One side renames every hundredth state, and the other gives every tenth an
/// action.
void measureMerge(const QString& cli, int count) {
    std::string states;
    std::string transitions;
    for (int number = 0; number < count; ++number) {
        states += fmt::format(R"({}{{"name": "S{}"}}{})",
                              number % 10 == 0 ? fmt::format(R"({{"name": "G{}", "states": [)", number) : "",
                              number, number % 10 == 9 ? "]}," : ",");
        transitions += fmt::format(R"x({{"from": "S{}", "on": "go", "if": "!in(S{})", "to": "S{}"}},)x",
                                   number, (number + 7) % count, (number + 1) % count);
    }
    const std::string base = writeChart(
        readChart(fmt::format(R"({{"statewick": 1, "events": ["go"], "states": [{}], "transitions": [{}]}})",
                              states, transitions))
            ->chart);
    QString ours = QString::fromStdString(base);
    QString theirs = ours;
    ours.replace(QRegularExpression(R"(\bS(\d*00)\b)"), "Renamed\\1");
    theirs.replace(QRegularExpression(R"(("name": "S\d*0"))"), R"(\1, "entry": "log 1")");
    const QTemporaryDir folder;
    putFile(folder.filePath("base").toStdString(), base);
    putFile(folder.filePath("ours").toStdString(), ours.toStdString());
    putFile(folder.filePath("theirs").toStdString(), theirs.toStdString());
    QProcess git;
    git.setWorkingDirectory(folder.path());
    const double byLines = millisecondsOf([&] {
                               git.start("git", {"merge-file", "-p", "ours", "base", "theirs"});
                               git.waitForFinished(-1);
                           }) /
                           1000;
    fmt::print("| {} | {:.2f} | {:.2f} | {:.3f}, with {} conflicts |\n", count,
               secondsOfProgram(cli, {"merge", "base", "ours", "theirs", "-o", "-"}, folder.path()),
               secondsOfProgram(cli, {"diff", "base", "ours"}, folder.path(), 1), byLines,
               git.readAllStandardOutput().count("<<<<<<<"));
}

} // namespace
} // namespace statewick::bench

int main(int argc, char** argv) {
    using namespace statewick;
    const QTemporaryDir folder;
    bench::runOffScreenIn(folder.path());
    QApplication application(argc, argv);
    applyTheme(application);
    const QString cli = QFileInfo(QApplication::arguments().value(1)).absoluteFilePath();
    fmt::print("| Charts | Open, s | check | export | export --check | rename --dry-run |\n");
    bench::measureProject(cli, 500);
    bench::measureProject(cli, 5000);
    fmt::print("| States | merge, s | diff | git merge-file |\n");
    bench::measureMerge(cli, 5000);
    bench::measureMerge(cli, 50'000);
}
