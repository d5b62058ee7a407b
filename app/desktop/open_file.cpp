#include "app/desktop/open_file.h"

#include "app/desktop/disk_follower.h"
#include "editor/debugger/log_panel.h"
#include "editor/debugger/run_control.h"
#include "editor/display/problem_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>
#include <QUndoStack>

namespace statewick {

OpenFile::OpenFile(bool isExample) : m_isExample(isExample) {}

QString OpenFile::title() const {
    if (path().empty() && !importedFrom().empty()) {
        return tr("%1 (imported)").arg(QFileInfo(toQString(importedFrom())).fileName());
    }
    return path().empty() ? tr("Untitled") : QFileInfo(toQString(path())).fileName();
}

bool OpenFile::isModified() {
    return !undoStack().isClean();
}

void OpenFile::followDisk(QWidget& window) {
    m_diskFollower = new DiskFollower(*this, window);
    connect(m_diskFollower, &DiskFollower::warningChanged, this, &OpenFile::changed);
    connect(m_diskFollower, &DiskFollower::done, this, &OpenFile::done);
}

void OpenFile::followHistory(const QUndoStack& history) {
    connect(&history, &QUndoStack::indexChanged, this, &OpenFile::changed);
    connect(&history, &QUndoStack::cleanChanged, this, &OpenFile::changed);
}

void OpenFile::followSave() {
    m_isExample = false;
    emit saved();
    emit changed();
}

OpenFile::Panel OpenFile::problemsPanel(QWidget* list, const std::vector<Problem>& problems) {
    if (problems.empty()) {
        return {list, tr("Problems"), nullptr, icon("ok", theme().success)};
    }
    return {list, tr("Problems (%1)").arg(problems.size()), nullptr,
            severityIcon(problems.front().severity())};
}

OpenFile::Panel OpenFile::eventLogPanel() const {
    return {logPanel(), tr("Event log"), logPanel()->controls()};
}

OpenFile::Panel OpenFile::sidePanel(QWidget* widget) {
    return {widget, runControl().isOn() ? tr("Simulator") : tr("Inspector")};
}

} // namespace statewick
