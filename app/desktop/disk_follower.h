#pragma once

#include "editor/document/path_watch.h"

namespace statewick {

class Document;
class OpenFile;

/// Keeps a tab in step with its file while other programs change that.
class DiskFollower : public QObject {
    Q_OBJECT

public:
    /// `window` is for its questions.
    DiskFollower(OpenFile& file, QWidget& window);

    PathWatch& watch() { return m_watch; }
    /// Compares the file with what was last read, whatever the watch has seen, and asks if they differ.
    bool maySave();
    void warnIfChanged();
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
    /// Of the version on disk that the user has already chosen their own over.
    std::string m_declinedFingerprint;
    /// Whether the tab counts as modified only because its file went away or cannot be read.
    bool m_isUnedited = false;
    /// Where the undo history stood after the last reload. A save from before that would revert the change.
    int m_reloadIndex = 0;
    bool m_hasUndoneReload = false;
    /// The file can change again while a question about it is open.
    bool m_isAsking = false;
};

} // namespace statewick
