#include "app/desktop/project_history.h"

#include "app/desktop/disk_follower.h"
#include "app/desktop/main_window.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {
namespace {

bool touchesFile(const ProjectEdit& edit, const Document& document) {
    return std::ranges::any_of(edit.files, [&document](const FileChange& change) {
        return isSameFile(change.path, document.path());
    });
}

const QUndoCommand* stepBefore(Document& document, int index) {
    return document.undoStack().command(index - 1);
}

} // namespace

bool ProjectHistory::apply(const QString& label, const ProjectEdit& edit) {
    if (const std::optional<Error> failure = changeTogether(edit.files)) {
        m_window.files().showError(label, *failure);
        return false;
    }
    Entry entry{label, edit};
    for (OpenFile* file : m_window.openFiles()) {
        if (Document& document = file->document();
            file == m_window.currentFile() || touchesFile(edit, document)) {
            const int index = document.undoStack().index();
            entry.steps.push_back({&document, index, index, stepBefore(document, index)});
        }
    }
    follow(edit.files);
    for (TabStep& step : entry.steps) {
        step.after = step.document ? step.document->undoStack().index() : 0;
    }
    m_done.push_back(std::move(entry));
    m_undone.clear();
    emit m_window.stateChanged();
    return true;
}

void ProjectHistory::follow(const std::vector<FileChange>& changes) {
    std::vector<std::string> paths;
    const auto arrival = std::ranges::find_if(
        changes, [](const FileChange& change) { return !change.before && !change.path.ends_with(".orig"); });
    for (const FileChange& change : changes) {
        OpenFile* file = m_window.fileAt(change.path);
        if (file && change.after) {
            file->diskFollower().takeOwnChange();
        } else if (file && arrival != changes.end()) {
            m_window.reopenAt(*file, arrival->path);
        }
        paths.push_back(change.path);
    }
    for (OpenFile* file : m_window.openFiles()) {
        file->recheckOtherFiles();
    }
    emit filesChanged(paths);
}

bool ProjectHistory::isAtHand(const Entry& entry, bool isUndo) const {
    if (!m_window.currentFile()) {
        return true;
    }
    Document& document = m_window.currentFile()->document();
    const auto step =
        std::ranges::find(entry.steps, &document, [](const TabStep& each) { return each.document.data(); });
    if (step == entry.steps.end()) {
        return document.undoStack().index() == 0 && touchesFile(entry.edit, document);
    }
    return document.undoStack().index() == (isUndo ? step->after : step->before) &&
           stepBefore(document, step->before) == step->earlier;
}

QString ProjectHistory::undoLabel() const {
    return !m_done.empty() && isAtHand(m_done.back(), true) ? m_done.back().label : QString();
}

QString ProjectHistory::redoLabel() const {
    return !m_undone.empty() && isAtHand(m_undone.back(), false) ? m_undone.back().label : QString();
}

void ProjectHistory::turn(std::vector<Entry>& from, std::vector<Entry>& to, bool isUndo) {
    const QString title = isUndo ? tr("Cannot undo") : tr("Cannot redo");
    for (OpenFile* file : m_window.openFiles()) {
        if (file->document().isModified() && touchesFile(from.back().edit, file->document())) {
            return m_window.files().showMessage(
                title, tr("%1 has been edited since. Undo those edits first.").arg(file->document().title()));
        }
    }
    Entry entry = std::move(from.back());
    from.pop_back();
    const std::vector<FileChange> changes = isUndo ? entry.edit.reversed() : entry.edit.files;
    if (const std::optional<Error> failure = changeTogether(changes)) {
        // It is forgotten, or it would stand in the way of the tab's own history for good.
        return m_window.files().showError(title, *failure);
    }
    for (const TabStep& step : entry.steps) {
        if (step.document && step.after != step.before &&
            step.document->undoStack().index() == (isUndo ? step.after : step.before)) {
            isUndo ? step.document->undo() : step.document->redo();
        }
    }
    follow(changes);
    to.push_back(std::move(entry));
}

} // namespace statewick
