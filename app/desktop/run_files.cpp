// The files that a run leaves behind.
#include "app/desktop/file_commands.h"

#include "core/debug/recording.h"
#include "core/files/write_file.h"
#include "editor/debugger/log_panel.h"
#include "editor/debugger/log_view.h"
#include "editor/debugger/test_runner.h"
#include "editor/document/qt_strings.h"

#include <QDir>

namespace statewick {

void FileCommands::recordScenario(OpenChart& chart) {
    chart.simulator().setDrive(Simulator::Drive::Still);
    if (chart.document().path().empty()) {
        return showMessage(tr("Cannot record"),
                           tr("A scenario names the file of its chart. Save the chart first."));
    }
    const QString path =
        askWhereToWrite(chart, tr("Record as a Scenario"), {tr("Scenarios (*.scenario)")}, {".scenario"});
    if (path.isEmpty()) {
        return;
    }
    const QDir folder(QFileInfo(path).absoluteDir().canonicalPath());
    const QString chartFile =
        folder.relativeFilePath(QFileInfo(toQString(chart.document().path())).canonicalFilePath());
    const std::string scenario =
        statewick::recordScenario(chart.simulator().session(), chartFile.toStdString());
    if (const std::optional<Error> failure = writeFile(path.toStdString(), scenario)) {
        return showError(tr("Cannot record"), *failure);
    }
    chart.debugger().tests().include(path.toStdString());
    emit done(
        tr("Recorded %1. It now runs under Tests after each edit.").arg(QDir::toNativeSeparators(path)));
}

void FileCommands::saveLog(OpenChart& chart) {
    const std::string text = chart.debugger().logPanel()->view().wholeText();
    const QString path = askWhereToWrite(chart, tr("Save the Event Log"), {tr("Logs (*.log)")}, {".log"});
    if (path.isEmpty()) {
        return;
    }
    if (const std::optional<Error> failure = writeFile(path.toStdString(), text)) {
        return showError(tr("Cannot save"), *failure);
    }
    emit done(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
}

} // namespace statewick
