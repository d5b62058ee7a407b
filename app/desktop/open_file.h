#pragma once

#include "core/compile/problem.h"
#include "core/files/replacing.h"

#include <QIcon>
#include <QObject>

#include <map>

class QUndoStack;
class QWidget;

namespace statewick {

class DiskFollower;
class LogPanel;
class RecoveryCopy;
class RunControl;

/// Up to Outline they are the tabs of the bottom dock, in order.
enum class DockPanel { Problems, EventLog, Timeline, Transitions, Tests, Verifier, Losses, Outline, Side };

/// What a tab of the window holds: a chart, or a world.
class OpenFile : public QObject {
    Q_OBJECT

public:
    struct Panel {
        QWidget* widget;
        QString title;
        /// Only for a tab of the bottom dock.
        QWidget* controls = nullptr;
        QIcon icon = {};
    };
    using Panels = std::map<DockPanel, Panel>;

    /// `isExample` keeps Save from writing over the file.
    explicit OpenFile(bool isExample);

    // The window shows these, but they live and die with this.
    virtual QWidget* page() const = 0;
    virtual QWidget* banner() const = 0;
    virtual LogPanel* logPanel() const = 0;
    /// With their titles as they are now.
    virtual Panels panels() = 0;

    /// Empty until it has a file.
    virtual const std::string& path() const = 0;
    /// The other tool's file that it came from, if any.
    virtual std::string importedFrom() const { return {}; }
    QString title() const;
    /// Whether Save has to ask for a name.
    bool needsName() const { return path().empty() || m_isExample; }
    /// `.fsm.json`, and how a file dialog offers such files.
    virtual QString ending() const = 0;
    virtual QString fileFilter() const = 0;
    /// What to call its file while it has none. May be empty.
    virtual QString suggestedName() const { return {}; }
    // These two return the failure, if any.
    [[nodiscard]] virtual std::optional<Error> saveAs(const std::string& path) = 0;
    [[nodiscard]] virtual std::optional<Error> reload() = 0;
    /// The version of its file that its edits rest on.
    virtual KnownVersion& knownVersion() = 0;
    /// From now on it keeps in step with its file, and asks its questions over `window`.
    void followDisk(QWidget& window);
    DiskFollower& diskFollower() const { return *m_diskFollower; }
    virtual RecoveryCopy& recoveryCopy() = 0;
    /// For when a file that it rests on may have changed unnoticed.
    virtual void recheckOtherFiles() {}
    /// For what keeps the colours that it was made with.
    virtual void followTheme() = 0;

    virtual QUndoStack& undoStack() = 0;
    bool isModified();
    virtual void undo() = 0;
    virtual void redo() = 0;
    /// Keeps what is being typed on its page, as an edit.
    virtual void finishTyping() {}
    virtual bool canRenameSelection() const = 0;
    virtual void renameSelection() = 0;
    virtual bool canDuplicateSelection() const = 0;
    virtual void duplicateSelection() = 0;
    virtual bool canDeleteSelection() const = 0;
    virtual void deleteSelection() = 0;
    virtual void zoomBy(double factor) = 0;
    virtual void fitAll() = 0;

    virtual RunControl& runControl() = 0;
    /// Returns why it could not start, if it could not.
    virtual std::optional<QString> startSimulating() = 0;
    /// Whether there is a run, and clicks play it in place of editing.
    virtual bool isLocked() const = 0;
    virtual void setEditing(bool isEditing) = 0;
    virtual bool canToggleBreakpoint() const = 0;
    virtual void toggleBreakpoint() = 0;
    /// The run so far, as a scenario that names this file as `ownFile`.
    virtual Result<std::string> recordScenario(const std::string& ownFile) = 0;
    virtual void noteScenario(const std::string& /*path*/) {}

signals:
    /// Something that its tab, its panels' titles or the menus show.
    void changed();
    void selectionChanged();
    void saved();
    void refused(const QString& reason);
    /// Something that the user should know, though nothing failed.
    void noticed(const QString& notice);
    /// What has been done, for the status bar.
    void done(const QString& summary);
    void logWanted();
    void panelWanted(statewick::DockPanel panel);
    void fileWanted(const QString& path);
    void importWanted(const QString& text);

protected:
    /// Passes on what a Document or a WorldDocument says.
    template <class AnyDocument>
    void speakFor(AnyDocument& document) {
        connect(&document, &AnyDocument::selectionChanged, this, &OpenFile::selectionChanged);
        connect(&document, &AnyDocument::saved, this, &OpenFile::followSave);
        connect(&document, &AnyDocument::refused, this, &OpenFile::refused);
        connect(&document, &AnyDocument::noticed, this, &OpenFile::noticed);
        followHistory(document.undoStack());
    }

    static Panel problemsPanel(QWidget* list, const std::vector<Problem>& problems);
    Panel eventLogPanel() const;
    Panel sidePanel(QWidget* widget);

private:
    void followHistory(const QUndoStack& history);
    void followSave();

    DiskFollower* m_diskFollower = nullptr;
    bool m_isExample;
};

} // namespace statewick
