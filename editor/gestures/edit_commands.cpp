#include "editor/gestures/edit_commands.h"

#include "core/chart/state_edits.h"
#include "core/layout/layout_edits.h"
#include "editor/gestures/typing.h"

#include <QKeyEvent>

namespace statewick {
namespace {

constexpr int nudgeStep = 8;
constexpr int scrollStep = 40;

/// Moves the selection, or the view if there is nothing to move. Shift makes the steps fine.
void nudge(Workbench& bench, Point direction, Qt::KeyboardModifiers modifiers) {
    const std::unordered_set<Id> ids = bench.selectedIds();
    if (ids.empty() || !bench.canEdit()) {
        bench.camera.panBy(QPoint(direction.x, direction.y) * -scrollStep);
        return;
    }
    const int step = modifiers.testFlag(Qt::ShiftModifier) ? 1 : nudgeStep;
    QString mergeKey = "nudge";
    for (const Element& element : bench.document.selection()) {
        mergeKey += ' ' + QString::fromStdString(element.id);
    }
    const Point shift{direction.x * step, direction.y * step};
    bench.document.tryApply(Workbench::tr("Move"),
                            withDropped(bench.index(), bench.drawing(), ids, shift, std::nullopt), mergeKey);
}

} // namespace

void selectEverything(Workbench& bench) {
    std::vector<Element> everything;
    for (const StateShape& state : bench.drawing().states) {
        everything.push_back(Element::state(state.id));
    }
    for (const TransitionShape& transition : bench.drawing().transitions) {
        everything.push_back(Element::transition(transition.id));
    }
    bench.document.select(std::move(everything));
}

void deleteSelected(Workbench& bench) {
    if (const std::unordered_set<Id> ids = bench.selectedIds(); bench.canEdit() && !ids.empty()) {
        bench.document.apply(Workbench::tr("Delete"),
                             removeElements(bench.index(), {ids.begin(), ids.end()}));
    }
}

void editSelected(Workbench& bench) {
    bench.textEntry.finish();
    if (!bench.canEdit() || bench.document.selection().size() != 1) {
        return;
    }
    const Element element = bench.document.selection().front();
    if (element.kind == Element::Kind::State) {
        typeName(bench, element.id);
    } else if (element.kind == Element::Kind::Transition) {
        typeLabel(bench, element.id);
    }
}

bool runKeyCommand(Workbench& bench, const QKeyEvent& event) {
    static const QHash<int, Point> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event.key();
    if (!bench.view.hasFocus()) {
        // What the text field has no use for, such as Up, still comes here.
        return false;
    }
    if (event.matches(QKeySequence::SelectAll)) {
        selectEverything(bench);
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        deleteSelected(bench);
    } else if (key == Qt::Key_F2 || key == Qt::Key_Return || key == Qt::Key_Enter) {
        editSelected(bench);
    } else if (key == Qt::Key_Escape) {
        bench.document.select({});
    } else if (arrows.contains(key)) {
        nudge(bench, arrows[key], event.modifiers());
    } else {
        return false;
    }
    return true;
}

} // namespace statewick
