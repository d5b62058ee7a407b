#include "app/desktop/disk_follower.h"

#include "app/desktop/open_file.h"
#include "app/desktop/question.h"
#include "core/files/fingerprint.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>
#include <QScopedValueRollback>
#include <QUndoStack>

namespace statewick {

DiskFollower::DiskFollower(OpenFile& file, QWidget& window) : QObject(&file), m_file(file), m_window(window) {
    m_watch.watch({file.path()});
    connect(&m_watch, &PathWatch::changedOnDisk, this, &DiskFollower::follow);
    connect(&file, &OpenFile::saved, this, &DiskFollower::followSave);
    connect(&file.undoStack(), &QUndoStack::indexChanged, this, &DiskFollower::followHistory);
}

void DiskFollower::followHistory(int index) {
    m_isUnedited = false;
    m_hasUndoneReload = (m_hasUndoneReload || index < m_reloadIndex) && m_file.isModified();
    m_file.knownVersion().isSetAside = m_hasUndoneReload;
}

void DiskFollower::warnIfChanged() {
    if (m_warning.isEmpty() && hasChangedOnDisk(m_file.path(), m_file.knownVersion())) {
        fallOutOfStep(tr("%1 on disk is another version than this").arg(m_file.title()));
    }
}

void DiskFollower::followSave() {
    m_watch.watch({m_file.path()});
    m_reloadIndex = std::exchange(m_hasUndoneReload, false) ? 0 : m_reloadIndex;
    m_declinedFingerprint.clear();
    m_isUnedited = false;
    setWarning({});
}

bool DiskFollower::maySave() {
    const std::string& path = m_file.path();
    if (!hasChangedOnDisk(path, m_file.knownVersion()) ||
        (!m_declinedFingerprint.empty() && m_declinedFingerprint == fingerprintOfFile(path))) {
        return true;
    }
    const QScopedValueRollback asking(m_isAsking, true);
    const auto answer = ask(
        m_window, tr("Changed on disk"),
        tr("Another program has changed %1 since it was read here.\n\nSave Mine keeps the other version as a "
           "copy beside it. Reload shows the other version, and can be undone.")
            .arg(m_file.title()),
        QMessageBox::Save | QMessageBox::Yes | QMessageBox::Cancel,
        {{QMessageBox::Save, tr("Save Mine")}, {QMessageBox::Yes, tr("Reload")}});
    if (answer == QMessageBox::Yes) {
        reload();
    } else if (answer != QMessageBox::Save) {
        warnIfChanged();
    }
    return answer == QMessageBox::Save;
}

void DiskFollower::follow() {
    if (m_isAsking) {
        return;
    }
    m_file.finishTyping();
    if (!QFileInfo::exists(toQString(m_file.path()))) {
        return fallOutOfStep(tr("%1 is no longer on disk").arg(m_file.title()));
    }
    if (!m_file.isModified() || m_isUnedited) {
        return reload();
    }
    if (!hasChangedOnDisk(m_file.path(), m_file.knownVersion())) {
        return setWarning({});
    }
    const QScopedValueRollback asking(m_isAsking, true);
    const std::string offered = fingerprintOfFile(m_file.path());
    if (ask(m_window, tr("Changed on disk"),
            tr("Another program has changed %1, and you have unsaved changes to it.\n\nA reload can be "
               "undone. "
               "If you keep yours, saving keeps the other version as a copy beside it.")
                .arg(m_file.title()),
            QMessageBox::Yes | QMessageBox::No,
            {{QMessageBox::Yes, tr("Reload")}, {QMessageBox::No, tr("Keep Mine")}}) == QMessageBox::Yes) {
        return reload();
    }
    m_declinedFingerprint = offered;
    fallOutOfStep(tr("%1 on disk is another version than this").arg(m_file.title()));
}

void DiskFollower::reload() {
    if (const std::optional<Error> failure = m_file.reload()) {
        return fallOutOfStep(
            tr("%1 changed on disk, and was not reloaded. Line %2: %3")
                .arg(m_file.title(), QString::number(failure->position.line), toQString(failure->message)));
    }
    m_declinedFingerprint.clear();
    m_reloadIndex = m_file.undoStack().index();
    followHistory(m_reloadIndex);
    setWarning({});
    emit done(tr("Reloaded %1").arg(m_file.title()));
}

void DiskFollower::fallOutOfStep(const QString& warning) {
    m_isUnedited = m_isUnedited || !m_file.isModified();
    // What is open is no longer what the file holds, so closing has to ask.
    m_file.undoStack().resetClean();
    setWarning(warning);
}

void DiskFollower::setWarning(const QString& warning) {
    if (std::exchange(m_warning, warning) != warning) {
        emit warningChanged();
    }
}

} // namespace statewick
