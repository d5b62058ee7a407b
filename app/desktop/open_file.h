#pragma once

#include "core/compile/problem.h"
#include "core/world/world_check.h"
#include "editor/document/recovery.h"

#include <QIcon>

#include <map>

namespace statewick {

class DiskFollower;

/// Up to Outline they are the tabs of the bottom dock, in order.
enum class DockPanel {
    Problems,
    EventLog,
    Timeline,
    Transitions,
    Tuning,
    Tests,
    Verifier,
    Losses,
    Outline,
    Side
};

/// What a tab of the window holds. A kind of tab needs a document, a page and its panels; the rest is
/// optional. One that can be simulated is a RunnableFile.
class OpenFile : public QObject {
    Q_OBJECT

public:
    struct Panel {
        QWidget* widget;
        QString title;
        /// Only for a tab of the bottom dock.
        QWidget* controls = nullptr;
        QIcon icon = {};
        /// It has nothing to show just now, and makes way for the canvas unless the user wants it.
        bool isIdle = false;
    };
    using Panels = std::map<DockPanel, Panel>;

    virtual Document& document() = 0;
    // The window shows these, but they live and die with this.
    virtual QWidget* page() const = 0;
    /// The panels that this tab puts in the docks, with their current titles.
    virtual Panels panels() = 0;

    /// From now on it keeps a recovery copy, follows its file on disk, and asks its questions over `window`.
    void attachTo(QWidget& window);
    DiskFollower& diskFollower() const { return *m_diskFollower; }
    RecoveryCopy& recoveryCopy() { return *m_recoveryCopy; }
    /// Whether Save has to ask for a name: it has no file, or is one of the shipped examples.
    bool needsName();

    /// For when a file that it depends on may have changed unnoticed.
    virtual void recheckOtherFiles() {}
    /// Gives it the charts that are open in tabs, whose unsaved edits count.
    virtual void offerCharts(const OpenChartFiles& /*open*/) {}
    /// Recolours the widgets that do not follow a change of theme by themselves.
    virtual void followTheme() {}
    /// Keeps what is being typed on its page, as an edit.
    virtual void finishTyping() {}
    /// Where on its page the selection is, which a panel that opens by itself must not cover.
    virtual QRect placeOfSelection() const { return {}; }

    // What the Edit and View menus do in this kind of tab.
    virtual bool canRenameSelection() const { return false; }
    virtual void renameSelection() {}
    virtual bool canDuplicateSelection() const { return false; }
    virtual void duplicateSelection() {}
    virtual bool canDeleteSelection() const { return false; }
    virtual void deleteSelection() {}
    virtual void zoomBy(double /*factor*/) {}
    virtual void fitAll() {}

signals:
    /// Something has changed that its tab, its panels' titles or the menus show.
    void changed();
    void selectionChanged();
    void panelWanted(statewick::DockPanel panel);
    void fileWanted(const QString& path);
    void importWanted(const QString& text);

protected:
    static Panel problemsPanel(QWidget* list, const std::vector<Problem>& problems);

private:
    DiskFollower* m_diskFollower = nullptr;
    std::optional<RecoveryCopy> m_recoveryCopy;
    bool m_isExample = false;
};

} // namespace statewick
