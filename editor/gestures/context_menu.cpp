#include "editor/gestures/context_menu.h"

#include "core/chart/state_edits.h"
#include "core/chart/transition_edits.h"
#include "core/layout/layout_edits.h"
#include "editor/canvas/painting.h"
#include "editor/gestures/creation.h"
#include "editor/gestures/edit_commands.h"
#include "editor/theme/icons.h"

#include <QMenu>

namespace statewick {
namespace {

struct KindEntry {
    StateKind kind;
    const char* icon;
    const char* name;
    const char* adding;
};

constexpr KindEntry kindEntries[] = {
    {StateKind::Ordinary, "state", QT_TRANSLATE_NOOP("CanvasMenu", "Ordinary"),
     QT_TRANSLATE_NOOP("CanvasMenu", "Add state")},
    {StateKind::Final, "final", QT_TRANSLATE_NOOP("CanvasMenu", "Final"),
     QT_TRANSLATE_NOOP("CanvasMenu", "Add final state")},
    {StateKind::Choice, "choice", QT_TRANSLATE_NOOP("CanvasMenu", "Choice"),
     QT_TRANSLATE_NOOP("CanvasMenu", "Add choice")},
    {StateKind::Parallel, "parallel", QT_TRANSLATE_NOOP("CanvasMenu", "Parallel"),
     QT_TRANSLATE_NOOP("CanvasMenu", "Add parallel state")},
    {StateKind::History, "history", QT_TRANSLATE_NOOP("CanvasMenu", "History"),
     QT_TRANSLATE_NOOP("CanvasMenu", "Add history")},
    {StateKind::DeepHistory, "history", QT_TRANSLATE_NOOP("CanvasMenu", "Deep history"),
     QT_TRANSLATE_NOOP("CanvasMenu", "Add deep history")}};

class CanvasMenu : public QMenu {
    Q_DECLARE_TR_FUNCTIONS(CanvasMenu)

public:
    CanvasMenu(Workbench& bench, const Hit& hit, Point point)
        : QMenu(&bench.view), m_bench(bench), m_point(point) {
        setAttribute(Qt::WA_DeleteOnClose);
        // Its entries were chosen for the chart as it is now.
        connect(&bench.document, &Document::changed, this, &QMenu::close);
        if (hit.isTransition()) {
            add("design", tr("Edit label"), [&bench] { editSelected(bench); });
            add("remove", tr("Delete"), [&bench] { deleteSelected(bench); });
        } else if (hit.part == Hit::Part::Nothing || hit.part == Hit::Part::Inside) {
            addCreation(*this, hit.id);
            addSeparator();
            addWildcard(hit.id);
        } else {
            addStateEntries(hit.id);
        }
    }

private:
    QAction* add(const char* iconName, const QString& text, const std::function<void()>& run) {
        return addAction(statewick::icon(iconName), text, this, run);
    }

    void addCreation(QMenu& menu, const Id& parent) {
        for (const KindEntry& entry : kindEntries) {
            menu.addAction(
                statewick::icon(entry.icon), tr(entry.adding), this,
                [this, parent, kind = entry.kind] { createState(m_bench, parent, m_point, kind); });
        }
    }

    void addWildcard(const Id& scope) {
        add("transition", tr("Add transition from Any"), [this, scope] {
            createTransitionAndTarget(m_bench, scope, m_point,
                                      [&](const ChartIndex& index, const Id& target) {
                                          return wildcardTransition(index, scope, target);
                                      });
        });
    }

    void addStateEntries(const Id& id);
    void addKinds(const Id& id);

    Workbench& m_bench;
    Point m_point;
};

void CanvasMenu::addStateEntries(const Id& id) {
    const StateIndex state = m_bench.index().indexOf(id);
    const StateShape& shape = m_bench.drawing().states[state];
    const Id parent = m_bench.drawing().states[m_bench.index().tree().parent(state)].id;
    add("design", tr("Rename"), [this, id] {
        m_bench.document.select({Element::state(id)});
        editSelected(m_bench);
    });
    add("play", tr("Make initial"), [this, id] {
        m_bench.document.apply(tr("Make initial"), makeInitial(m_bench.index(), id));
    })->setEnabled(!shape.isInitial && !shape.isRegion);
    addKinds(id);
    addSeparator();
    const Point inside = shape.box.corner() + Point{shape.box.width() / 2, shape.box.height()};
    add("add", tr("Add child"), [this, id, inside] {
        createState(m_bench, id, inside);
    })->setEnabled(acceptsChildren(m_bench.index().state(state)));
    add("transition", tr("Add transition from Any"),
        [this, id, parent] { createTransition(m_bench, wildcardTransition(m_bench.index(), parent, id)); });
    add("event", tr("Add transition that stays here"),
        [this, id] { createTransition(m_bench, transitionBetween(m_bench.index(), {id}, std::nullopt)); });
    addSeparator();
    add("remove", tr("Delete"), [this] { deleteSelected(m_bench); });
}

void CanvasMenu::addKinds(const Id& id) {
    const State& state = *m_bench.index().findState(id);
    QMenu* kinds = addMenu(statewick::icon("state"), tr("Change kind"));
    for (const KindEntry& entry : kindEntries) {
        QAction* action = kinds->addAction(
            statewick::icon(entry.icon), tr(entry.name), this, [this, id, kind = entry.kind] {
                m_bench.document.apply(tr("Change kind"), setStateKind(m_bench.index(), id, kind));
            });
        const bool holdsStates = entry.kind == StateKind::Ordinary || entry.kind == StateKind::Parallel;
        action->setEnabled(entry.kind != state.kind && (holdsStates || state.children.empty()));
    }
}

} // namespace

void showContextMenu(Workbench& bench, const Hit& hit, QPointF point) {
    if (bench.canEdit()) {
        auto* menu = new CanvasMenu(bench, hit, toPoint(point));
        menu->popup(bench.view.viewport()->mapToGlobal(bench.view.mapFromScene(point)));
    }
}

} // namespace statewick
