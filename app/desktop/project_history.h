#pragma once

#include "core/project/project_edit.h"
#include "editor/document/document.h"

#include <QPointer>

namespace statewick {

class MainWindow;

/// Makes edits to several files at once, keeps the open tabs in step, and takes each edit back with one Undo.
class ProjectHistory : public QObject {
    Q_OBJECT

public:
    explicit ProjectHistory(MainWindow& window) : m_window(window) {}

    /// The tabs of its files have no unsaved changes. Tells the user if it fails.
    bool apply(const QString& label, const ProjectEdit& edit);

    /// The label of the edit that Undo or Redo would take in the current tab. Empty if that is one of the
    /// tab's own.
    QString undoLabel() const;
    QString redoLabel() const;
    void undo() { turn(m_done, m_undone, true); }
    void redo() { turn(m_undone, m_done, false); }

signals:
    void filesChanged(const std::vector<std::string>& paths);

private:
    /// Where the edit lies in the history of one tab.
    struct TabStep {
        QPointer<Document> document;
        int before;
        int after;
        /// The step before it, which tells this place from one at the same depth of another history.
        const QUndoCommand* earlier;
    };

    struct Entry {
        QString label;
        ProjectEdit edit;
        std::vector<TabStep> steps = {};
    };

    bool isAtHand(const Entry& entry, bool isUndo) const;
    void turn(std::vector<Entry>& from, std::vector<Entry>& to, bool isUndo);
    /// Has the tabs show what their files now hold.
    void follow(const std::vector<FileChange>& changes);

    MainWindow& m_window;
    std::vector<Entry> m_done;
    std::vector<Entry> m_undone;
};

} // namespace statewick
