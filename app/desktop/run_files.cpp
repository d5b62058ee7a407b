// The files that a run leaves behind.
#include "app/desktop/file_commands.h"

#include "core/chart/relocation.h"
#include "editor/debugger/log_panel.h"
#include "editor/debugger/log_view.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {

void FileCommands::recordScenario(OpenFile& file) {
    file.runControl().setDrive(RunControl::Drive::Still);
    if (file.path().empty()) {
        return showMessage(tr("Cannot record"),
                           tr("A scenario names the file that it is for. Save this first."));
    }
    const QString path =
        askWhereToWrite(file, tr("Record as a Scenario"), {tr("Scenarios (*.scenario)")}, {".scenario"});
    if (path.isEmpty()) {
        return;
    }
    const Result<std::string> scenario = file.recordScenario(pathSeenFrom(path.toStdString(), file.path()));
    if (!scenario) {
        return showMessage(tr("Cannot record"), toQString(scenario.error().message));
    }
    const QString summary = file.panels().contains(DockPanel::Tests)
                                ? tr("Recorded %1. It now runs under Tests after each edit.")
                                : tr("Recorded %1.");
    if (writeChosenFile(file, {path.toStdString(), *scenario}, tr("Cannot record"), summary)) {
        file.noteScenario(path.toStdString());
    }
}

void FileCommands::saveLog(OpenFile& file) {
    const std::string text = file.logPanel()->view().wholeText();
    const QString path = askWhereToWrite(file, tr("Save the Event Log"), {tr("Logs (*.log)")}, {".log"});
    if (!path.isEmpty()) {
        writeChosenFile(file, {path.toStdString(), text}, tr("Cannot save"), tr("Saved %1."));
    }
}

} // namespace statewick
