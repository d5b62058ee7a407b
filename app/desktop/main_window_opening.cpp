// How charts and worlds come into the window.
#include "app/desktop/main_window.h"

#include "app/desktop/disk_follower.h"
#include "app/desktop/open_world.h"
#include "app/desktop/preferences.h"
#include "core/chart/edits/state_edits.h"
#include "core/files/read_file.h"
#include "core/world/world_edits.h"
#include "editor/document/opening.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>
#include <QTabWidget>

namespace statewick {
namespace {

bool isAnExample(const std::string& path) {
    const QString folder = QFileInfo(toQString(path)).canonicalPath();
    return !folder.isEmpty() && folder == QFileInfo(examplesFolder()).canonicalFilePath();
}

/// Nothing if the user cancelled.
std::optional<Result<std::unique_ptr<OpenFile>>> readIntoATab(QWidget& window, const std::string& path) {
    using Tab = Result<std::unique_ptr<OpenFile>>;
    if (isWorldFile(path)) {
        Result<WorldFile> world = readWorldFile(path);
        return world ? Tab(std::make_unique<OpenWorld>(std::move(*world), isAnExample(path))) : world.error();
    }
    std::optional<Result<OpenedChart>> chart = openForEditing(window, path);
    if (!chart) {
        return std::nullopt;
    }
    return *chart ? Tab(std::make_unique<OpenChart>(std::move(**chart), isAnExample(path))) : chart->error();
}

} // namespace

void MainWindow::newChart() {
    add(std::make_unique<OpenChart>(ChartFile{statewick::newChart({})}, false));
}

void MainWindow::newWorld() {
    add(std::make_unique<OpenWorld>(emptyWorld(), false));
}

void MainWindow::askAndOpen() {
    for (const QString& path : m_files.askWhatToOpen()) {
        openFile(path);
    }
}

void MainWindow::openFile(const QString& path) {
    const std::string canonical = canonicalPath(path.toStdString());
    for (const std::unique_ptr<OpenFile>& file : m_openFiles) {
        const std::string held = file->path().empty() ? file->importedFrom() : file->path();
        if (!held.empty() && canonicalPath(held) == canonical) {
            return m_tabs->setCurrentWidget(file->page());
        }
    }
    const QString absolute = QFileInfo(path).absoluteFilePath();
    std::optional<Result<std::unique_ptr<OpenFile>>> file = readIntoATab(*this, absolute.toStdString());
    if (!file) {
        return;
    }
    if (!*file) {
        return m_files.showError(tr("Cannot open"), file->error());
    }
    noteRecentFile(absolute);
    open(std::move(**file));
}

void MainWindow::importText(const QString& text) {
    const Result<std::string> decoded = decodeText(text.toStdString());
    if (!decoded || !foreignFormatOf(*decoded)) {
        return refuse(tr(
            "There is no machine on the clipboard; copy SCXML, XState JSON, Mermaid, PlantUML or a table."));
    }
    std::optional<Result<OpenedChart>> chart = importForEditing(*this, *decoded);
    if (chart && *chart) {
        open(std::make_unique<OpenChart>(std::move(**chart), false));
    } else if (chart) {
        m_files.showError(tr("Cannot import"), chart->error().in(tr("The text").toStdString()));
    }
}

void MainWindow::open(std::unique_ptr<OpenFile> opened) {
    OpenFile* previous = currentFile();
    if (previous) {
        previous->finishTyping();
    }
    const bool isUntouched = previous && previous->path().empty() && previous->importedFrom().empty() &&
                             !previous->isModified() && previous->undoStack().count() == 0;
    const bool hasLosses = opened->panels().contains(DockPanel::Losses);
    add(std::move(opened));
    if (hasLosses) {
        m_docks.raise(DockPanel::Losses);
    }
    if (isUntouched) {
        remove(*previous);
        refresh();
    }
}

void MainWindow::offerAbandonedWork() {
    for (const AbandonedWork& work : findAbandonedWork()) {
        const FileCommands::Recovery answer = m_files.askAbout(work);
        if (answer == FileCommands::Recovery::Discard ||
            (answer == FileCommands::Recovery::Restore && restore(work))) {
            QFile::remove(work.copyPath);
        }
    }
}

/// On top of what the file holds, so that Undo shows what was saved.
bool MainWindow::restore(const AbandonedWork& work) {
    const std::string& path = work.originalPath;
    const QString label = tr("Restore unsaved work");
    bool isRestored = false;
    if (const auto* chart = std::get_if<Chart>(&work.content)) {
        const std::optional<Result<DraftedFile>> saved = readForEditing(*this, path);
        open(std::make_unique<OpenChart>(saved && *saved ? **saved : ChartFile{statewick::newChart({}), path},
                                         isAnExample(path)));
        isRestored = current().document().tryApply(label, *chart);
    } else {
        const Result<WorldFile> saved = readWorldFile(path);
        auto world = std::make_unique<OpenWorld>(saved ? *saved : *withWorldPath(emptyWorld(), path),
                                                 isAnExample(path));
        isRestored = world->stage().document.apply(
            label, readWorld(writeWorld(std::get<WorldFile>(work.content).json), path));
        open(std::move(world));
    }
    // If the file has changed since the crash, a save has to know.
    currentFile()->knownVersion().fingerprint = work.originalFingerprint;
    currentFile()->diskFollower().warnIfChanged();
    currentFile()->fitAll();
    return isRestored && (!currentFile()->isModified() || currentFile()->recoveryCopy().writeNow());
}

void MainWindow::offerChartsToWorlds() {
    ChartsInHand charts;
    for (const std::unique_ptr<OpenFile>& file : m_openFiles) {
        if (auto* chart = qobject_cast<OpenChart*>(file.get()); chart && !chart->path().empty()) {
            charts.emplace(canonicalPath(chart->path()), ChartFile{chart->document().chart(), chart->path()});
        }
    }
    for (const std::unique_ptr<OpenFile>& file : m_openFiles) {
        if (auto* world = qobject_cast<OpenWorld*>(file.get())) {
            world->stage().check.offerCharts(charts);
        }
    }
}

} // namespace statewick
