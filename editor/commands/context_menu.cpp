#include "editor/commands/context_menu.h"

#include "editor/commands/canvas_keys.h"
#include "editor/commands/command_topics.h"
#include "editor/document/clipboard.h"
#include "editor/gestures/creation.h"
#include "editor/gestures/edit_commands.h"
#include "editor/gestures/note_field.h"
#include "editor/gestures/selection.h"
#include "editor/painting/painting.h"
#include "editor/theme/icons.h"

#include <QMenu>

namespace statewick {
namespace {

/// Offers only what can be done to the selection as it is.
class CanvasMenu : public QMenu {
    Q_DECLARE_TR_FUNCTIONS(CanvasMenu)

public:
    CanvasMenu(Workbench& bench, const Hit& hit, Point point) : QMenu(&bench.view), m_bench(bench) {
        setAttribute(Qt::WA_DeleteOnClose);
        // Its entries were chosen for the chart as it is now.
        connect(&bench.document, &ChartDocument::changed, this, &QMenu::close);
        if (!bench.canEdit()) {
            addCommands({"edit-included", "leave-page"});
            return;
        }
        if (hit.part == Hit::Part::Nothing || hit.part == Hit::Part::Inside) {
            addCreation(hit.id.empty() ? pageId(bench) : hit.id, point);
            return;
        }
        addEditing();
        if (hit.isTransition()) {
            addCommands({"add-source", "change-source", "change-target", "toggle-exception"});
            addCommands({"merge", "split", "tidy", "try-earlier", "try-later"});
            addCommands({"extract", "extract-action"});
        } else {
            addCommands({"make-initial", "change-kind"});
            addCommands({"add-child", "connect", "add-wildcard", "add-stay", "toggle-exception"});
            addCommands({"group", "ungroup", "move-into"});
            addCommands({"extract-chart", "include-chart", "edit-included"});
            addCommands({"collapse", "hide-code", "open-page", "layout-selection", "find-usages", "plan"});
        }
        addCommands({"align-left", "fit-contents", "reset-route", "no-colour"});
        addSeparator();
        if (canCopySelection(bench.document)) {
            addAction(tr("Copy"), this, [&bench] { copySelection(bench.document); });
        }
        addAction(statewick::icon("remove"), tr("Delete"), this, [&bench] { deleteSelected(bench); });
    }

private:
    void addCommand(QMenu& menu, const Command& command, const std::function<void()>& run) {
        QKeySequence keys = command.keys.value(0);
        for (const CanvasKey& listed : canvasKeys()) {
            keys = findCommand(listed.command) == &command ? listed.key : keys;
        }
        const QString hint = keys.isEmpty() ? QString() : '\t' + keys.toString(QKeySequence::NativeText);
        menu.addAction(iconOf(command), command.text + hint, this, run);
    }

    /// Where the pointer was, and not where the commands would put it.
    void addCreation(const Id& parent, Point point) {
        for (const KindWords& words : kindWords()) {
            addCommand(*this, *findCommand(words.addingId), [this, parent, point, kind = words.kind] {
                createState(m_bench, parent, point, kind);
            });
        }
        addSeparator();
        addCommand(*this, *findCommand("add-wildcard"),
                   [this, parent, point] { createWildcardAndTarget(m_bench, parent, point); });
        addCommand(*this, *findCommand("add-note"), [this, point] { createNote(m_bench, point); });
        addSeparator();
        const Point corner = point - m_bench.drawing().states[m_bench.index().indexOf(parent)].origin;
        addAction(tr("Paste Here"), this,
                  [this, parent, corner] { pasteClipboardAt(m_bench.document, parent, corner); });
    }

    void addEditing() {
        QString text = tr("Rename");
        if (soleSelected(m_bench, Element::Kind::Transition)) {
            text = tr("Edit Label");
        } else if (soleSelected(m_bench, Element::Kind::Note)) {
            text = tr("Edit Note");
        }
        if (m_bench.document.selection().size() == 1) {
            addAction(statewick::icon("design"), text, this, [this] { editSelected(m_bench); });
        }
    }

    /// A command that is in a submenu brings all of that submenu.
    void addCommands(std::initializer_list<const char*> ids) {
        addSeparator();
        for (const char* id : ids) {
            const Command& named = *findCommand(id);
            if (!named.submenu.isEmpty()) {
                addSubmenu(named.submenu);
            } else if (named.isEnabled(m_bench)) {
                addCommand(*this, named, [this, &named] { named.run(m_bench); });
            }
        }
    }

    void addSubmenu(const QString& title) {
        QMenu* submenu = nullptr;
        for (const Command& command : canvasCommands()) {
            if (command.submenu == title && command.isEnabled(m_bench)) {
                submenu = submenu ? submenu : addMenu(title);
                if (command.startsSection) {
                    submenu->addSeparator();
                }
                addCommand(*submenu, command, [this, &command] { command.run(m_bench); });
            }
        }
    }

    Workbench& m_bench;
};

} // namespace

void showContextMenu(Workbench& bench, const Hit& hit, QPointF point) {
    const QPoint globalPoint = bench.view.viewport()->mapToGlobal(bench.view.mapFromScene(point));
    if (!bench.isPlaying()) {
        auto* menu = new CanvasMenu(bench, hit, toPoint(point));
        menu->popup(globalPoint);
    } else {
        emit bench.runMenuWanted(globalPoint);
    }
}

} // namespace statewick
