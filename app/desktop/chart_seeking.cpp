#include "app/desktop/chart_seeking.h"

#include "app/desktop/main_window.h"
#include "app/desktop/open_world.h"
#include "app/desktop/preferences.h"
#include "core/chart/chart_finding.h"
#include "core/files/read_file.h"
#include "core/scenario/scenario_line.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

#include <QFileDialog>

namespace statewick {
namespace {

/// Null unless the file is a chart that opens.
OpenChart* openChartAt(MainWindow& window, const std::string& path) {
    window.openFile(toQString(path));
    auto* chart = qobject_cast<OpenChart*>(window.currentFile());
    return chart && isSameFile(chart->document().path(), path) ? chart : nullptr;
}

OpenChart* chartOfScenario(MainWindow& window, const QString& path, std::string_view text) {
    const std::optional<std::string> named = chartNamedBy(text);
    const std::string beside = named ? pathBeside(path.toStdString(), *named) : std::string();

    if (beside.ends_with(".fsm.json") && QFileInfo::exists(toQString(beside))) {
        return openChartAt(window, beside);
    }
    const auto saved = chartSavedIn(text);
    if (OpenChart* found = saved ? seekChart(window, saved->first, saved->second, path) : nullptr) {
        return found;
    }
    const QString question = saved ? MainWindow::tr("Where Is the Chart %1?").arg(toQString(saved->second))
                                   : MainWindow::tr("Which Chart Is This Scenario For?");
    const QString chosen = QFileDialog::getOpenFileName(&window, question, QFileInfo(path).path(),
                                                        MainWindow::tr("Charts (*.fsm.json)"));
    return chosen.isEmpty() ? nullptr : openChartAt(window, chosen.toStdString());
}

} // namespace

OpenChart* seekChart(MainWindow& window, const std::string& id, const std::string& name,
                     const QString& nearFile) {
    std::vector<std::string> files;
    for (OpenChart* chart : window.openCharts()) {
        if (chart->document().chart().id == id && chart->document().chart().name == name) {
            window.showTab(*chart);
            return chart;
        }
        if (!chart->document().path().empty()) {
            files.push_back(chart->document().path());
        }
    }
    for (const QString& path : nearFile.isEmpty() ? recentFiles() : QStringList(nearFile) + recentFiles()) {
        files.push_back(path.toStdString());
    }
    const std::optional<std::string> found =
        resultOfWork(window, MainWindow::tr("Looking for the chart…"), [=](const WorkProgress& progress) {
            return findChartFile(id, name, files, [&progress] { return progress.isCancelled(); });
        });
    return found && !found->empty() ? openChartAt(window, *found) : nullptr;
}

void openScenario(MainWindow& window, const QString& path) {
    const Result<std::string> text = readTextFile(path.toStdString());
    if (!text) {
        return window.files().showError(MainWindow::tr("Cannot open"), text.error());
    }
    if (const std::string named = chartNamedBy(*text).value_or(""); named.ends_with(".world.json")) {
        const std::string beside = pathBeside(path.toStdString(), named);
        window.openFile(toQString(beside));
        if (auto* world = qobject_cast<OpenWorld*>(window.fileAt(beside));
            world && world->stage().check.checkNow(window)) {
            world->debugger().replay(*text);
        }
        return;
    }
    OpenChart* chart = chartOfScenario(window, path, *text);
    if (const Result<LiveCheck::Outcome, QString> compiled = chart ? chart->compileForUse() : QString()) {
        chart->debugger().replay(*text);
    } else if (chart) {
        window.files().showMessage(MainWindow::tr("Cannot play"), compiled.error());
    }
}

} // namespace statewick
