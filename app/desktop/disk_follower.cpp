#include "app/desktop/disk_follower.h"

#include "app/desktop/open_file.h"
#include "core/files/fingerprint.h"
#include "editor/compare/conflicted_file.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/question.h"

#include <QFileInfo>
#include <QScopedValueRollback>
#include <QUndoStack>

namespace statewick {

DiskFollower::DiskFollower(OpenFile& file, QWidget& window)
    : QObject(&file), m_file(file), m_document(file.document()), m_window(window) {
    m_watch.watch({m_document.path()});
    connect(&m_watch, &PathWatch::changedOnDisk, this, &DiskFollower::follow);
    connect(&m_document, &Document::saved, this, &DiskFollower::followSave);
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, this, &DiskFollower::followHistory);
}

void DiskFollower::followHistory(int index) {
    m_isUnedited = false;
    m_hasUndoneReload = (m_hasUndoneReload || index < m_reloadIndex) && m_document.isModified();
    m_document.knownVersion().isSetAside = m_hasUndoneReload;
}

void DiskFollower::warnIfChanged() {
    if (m_warning.isEmpty() && hasChangedOnDisk(m_document.path(), m_document.knownVersion())) {
        fallOutOfStep(tr("%1 on disk is another version than this").arg(m_document.title()));
    }
}

void DiskFollower::followSave() {
    m_watch.watch({m_document.path()});
    m_reloadIndex = std::exchange(m_hasUndoneReload, false) ? 0 : m_reloadIndex;
    m_declinedFingerprint.clear();
    m_isUnedited = false;
    setWarning({});
}

bool DiskFollower::maySave() {
    const std::string& path = m_document.path();
    if (!hasChangedOnDisk(path, m_document.knownVersion()) ||
        (!m_declinedFingerprint.empty() && m_declinedFingerprint == fingerprintOfFile(path))) {
        return true;
    }
    const QScopedValueRollback asking(m_isAsking, true);
    const auto answer = ask(
        m_window, tr("Changed on disk"),
        tr("Another program has changed %1 since it was read here.\n\nSave Mine keeps the other version as a "
           "copy beside it. Reload shows the other version, and can be undone.")
            .arg(m_document.title()),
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
    if (!QFileInfo::exists(toQString(m_document.path()))) {
        return fallOutOfStep(tr("%1 is no longer on disk").arg(m_document.title()));
    }
    if (!m_document.isModified() || m_isUnedited) {
        return reload();
    }
    if (!hasChangedOnDisk(m_document.path(), m_document.knownVersion())) {
        return setWarning({});
    }
    const QScopedValueRollback asking(m_isAsking, true);
    const std::string offered = fingerprintOfFile(m_document.path());
    if (ask(m_window, tr("Changed on disk"),
            tr("Another program has changed %1, and you have unsaved changes to it.\n\nA reload can be "
               "undone. "
               "If you keep yours, saving keeps the other version as a copy beside it.")
                .arg(m_document.title()),
            QMessageBox::Yes | QMessageBox::No,
            {{QMessageBox::Yes, tr("Reload")}, {QMessageBox::No, tr("Keep Mine")}}) == QMessageBox::Yes) {
        return reload();
    }
    m_declinedFingerprint = offered;
    fallOutOfStep(tr("%1 on disk is another version than this").arg(m_document.title()));
}

void DiskFollower::reload() {
    if (const std::optional<Error> failure = m_document.reload(m_window)) {
        if (hasConflictMarkers(m_document.path())) {
            m_hasConflicts = true;
            fallOutOfStep(tr("%1 has merge conflicts on disk. Choose Project ▸ Resolve the Conflicts.")
                              .arg(m_document.title()));
            return offerToResolve();
        }
        return fallOutOfStep(tr("%1 changed on disk, and was not reloaded. Line %2: %3")
                                 .arg(m_document.title(), QString::number(failure->position.line),
                                      toQString(failure->message)));
    }
    m_declinedFingerprint.clear();
    m_reloadIndex = m_document.undoStack().index();
    followHistory(m_reloadIndex);
    setWarning({});
    emit m_document.done(tr("Reloaded %1").arg(m_document.title()));
}

void DiskFollower::takeOwnChange() {
    m_watch.watch({m_document.path()});
    if (m_document.reload(m_window)) {
        return warnIfChanged();
    }
    m_isUnedited = false;
    setWarning({});
}

void DiskFollower::offerToResolve() {
    if (!m_hasConflicts || m_isAsking) {
        return;
    }
    const QScopedValueRollback asking(m_isAsking, true);
    const std::optional<Result<ResolvedChart>> resolved = resolveConflicts(m_window, m_document.path());
    if (resolved && !*resolved) {
        setWarning(tr("%1 has merge conflicts that need a text editor. Line %2: %3")
                       .arg(m_document.title(), QString::number(resolved->error().position.line),
                            toQString(resolved->error().message)));
    } else if (resolved && m_document.applyContent(tr("Merge"), (*resolved)->file.chart, {})) {
        m_document.knownVersion() = (*resolved)->conflicted;
        m_isUnedited = false;
        setWarning({});
        emit m_document.done(tr("Merged. Save to end the conflict."));
    }
}

void DiskFollower::fallOutOfStep(const QString& warning) {
    m_isUnedited = m_isUnedited || !m_document.isModified();
    // What is open is no longer what the file holds, so closing has to ask.
    m_document.undoStack().resetClean();
    setWarning(warning);
}

void DiskFollower::setWarning(const QString& warning) {
    m_hasConflicts = m_hasConflicts && !warning.isEmpty();
    if (std::exchange(m_warning, warning) != warning) {
        emit warningChanged();
    }
}

} // namespace statewick
