#pragma once

#include "editor/document/path_watch.h"

namespace statewick {

class Document;
class OpenFile;

/// Keeps a tab in step with its file while other programs change that.
class DiskFollower : public QObject {
    Q_OBJECT

public:
    /// `window` is the parent of the dialogs that ask whether to reload.
    DiskFollower(OpenFile& file, QWidget& window);

    PathWatch& watch() { return m_watch; }
    /// Whether a save may go ahead. If another program has changed the file, the user is asked.
    bool maySave();
    void warnIfChanged();
    /// Reloads after an edit that the editor itself has made to the file.
    void takeOwnChange();
    /// Shows the merge again, if the file has conflicts that the user has put off.
    void offerToResolve();
    bool hasConflicts() const { return m_hasConflicts; }
    /// Empty, or why the tab does not show what its file holds. It lasts until the two agree again.
    const QString& warning() const { return m_warning; }

signals:
    void warningChanged();

private:
    /// Reloads, asking first if the tab has edits of its own.
    void follow();
    void reload();
    void fallOutOfStep(const QString& warning);
    void setWarning(const QString& warning);
    void followSave();
    void followHistory(int index);

    OpenFile& m_file;
    Document& m_document;
    QWidget& m_window;
    PathWatch m_watch;
    QString m_warning;
    /// The fingerprint of the version on disk that the user answered with Keep Mine.
    std::string m_declinedFingerprint;
    /// Whether the tab counts as modified only because its file went away or cannot be read.
    bool m_isUnedited = false;
    /// The undo index after the last reload. Saving an earlier version would revert the change on disk.
    int m_reloadIndex = 0;
    bool m_hasUndoneReload = false;
    /// The file can change again while a question about it is open.
    bool m_isAsking = false;
    bool m_hasConflicts = false;
};

} // namespace statewick
