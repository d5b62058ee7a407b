#include "editor/gestures/edit_commands.h"

#include "core/chart/edits/transition_cells.h"
#include "core/drawing/edits/route_edits.h"
#include "editor/gestures/note_field.h"
#include "editor/gestures/selection.h"
#include "editor/gestures/typing.h"

namespace statewick {

void selectEverything(Workbench& bench) {
    std::vector<Element> everything;
    for (ShownElement& shown : shownElements(bench)) {
        everything.push_back(std::move(shown.element));
    }
    bench.document.select(std::move(everything));
}

void deleteSelected(Workbench& bench) {
    if (const std::unordered_set<Id> ids = bench.selectedIds(); bench.canEdit() && !ids.empty()) {
        bench.document.edit(Workbench::tr("Delete"), removalOf(ids));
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
    } else if (element.kind == Element::Kind::Note) {
        typeNote(bench, element.id);
    }
}

bool acceptSources(Workbench& bench, const std::vector<Id>& states) {
    for (const Id& id : states) {
        if (const State* state = bench.index().findState(id); state && !canBeLeft(*state)) {
            emit bench.document.refused(
                Workbench::tr(
                    "No transition can leave %1, which is a final or a history; start from another state.")
                    .arg(QString::fromStdString(state->name)));
            return false;
        }
    }
    return true;
}

void changeEnd(Workbench& bench, const TransitionEnd& end, const Id& state) {
    if (!end.isTarget && !acceptSources(bench, {state})) {
        return;
    }
    bench.document.apply(end.isTarget ? Workbench::tr("Change target") : Workbench::tr("Change source"),
                         withEndMoved(bench.index(), bench.drawing(), end, state));
}

void joinTransition(Workbench& bench, const Id& transition, const std::vector<Id>& states) {
    const ChartIndex& index = bench.index();
    if (isWildcard(*index.findTransition(transition))) {
        Chart toggled = toggleExceptions(index, transition, states);
        if (toggled == index.chart()) {
            emit bench.document.refused(
                Workbench::tr("That state cannot be an exception; choose one that this Any stands for."));
        }
        bench.document.apply(Workbench::tr("Change exceptions"), std::move(toggled));
        return;
    }
    if (!acceptSources(bench, states)) {
        return;
    }
    Chart chart = index.chart();
    for (const Id& state : states) {
        chart = addSource(ChartIndex(chart), transition, state);
    }
    bench.document.apply(Workbench::tr("Add source"),
                         withRouteKept(index, bench.drawing(), std::move(chart), transition));
}

} // namespace statewick
