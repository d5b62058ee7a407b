#include "core/chart/edits/state_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/metrics.h"
#include "editor/commands/command_topics.h"
#include "editor/gestures/creation.h"
#include "editor/gestures/note_field.h"
#include "editor/gestures/picking.h"
#include "editor/gestures/selection.h"

namespace statewick {
namespace {

/// Null unless one state is all that is selected, and it is in sight.
const StateShape* soleShape(const Workbench& bench) {
    const StateIndex state = bench.index().indexOf(soleSelected(bench, Element::Kind::State).value_or(Id()));
    return isShown(bench, state) ? &bench.drawing().states[state] : nullptr;
}

bool takesAChild(const Workbench& bench) {
    const StateShape* shape = soleShape(bench);
    return shape && !shape->isCollapsed && acceptsChildren(*bench.index().findState(shape->id));
}

void addChild(Workbench& bench) {
    const StateShape& shape = *soleShape(bench);
    createState(bench, Id(shape.id), {shape.box.centre().x, shape.box.bottom});
}

void addNoteNearSelection(Workbench& bench) {
    const StateShape* shape = soleShape(bench);
    createNote(bench, shape ? Point{shape->box.left, shape->box.bottom + metrics::labelToState}
                            : spotForNewState(bench).centre);
}

bool canBecome(const Workbench& bench, StateKind kind) {
    const StateShape* shape = soleShape(bench);
    const bool holdsStates = kind == StateKind::Ordinary || kind == StateKind::Parallel;
    return shape && shape->kind != kind &&
           (holdsStates || bench.index().findState(shape->id)->children.empty());
}

void changeKind(Workbench& bench, const Id& state, StateKind kind) {
    bench.document.apply(Workbench::tr("Change kind"), setStateKind(bench.index(), state, kind));
}

void pickKind(Workbench& bench) {
    std::vector<QuickPick::Entry> entries;
    for (const KindWords& words : kindWords()) {
        if (canBecome(bench, words.kind)) {
            const auto change = [&bench, state = soleShape(bench)->id, kind = words.kind] {
                changeKind(bench, state, kind);
            };
            entries.push_back({words.name, {}, change});
        }
    }
    pickOnCanvas(bench, Workbench::tr("Change the kind to"), std::move(entries));
}

bool canBeMadeInitial(const Workbench& bench) {
    const StateShape* shape = soleShape(bench);
    return shape && !shape->isInitial && !shape->isRegion;
}

void makeSelectedInitial(Workbench& bench) {
    bench.document.apply(Workbench::tr("Make initial"), makeInitial(bench.index(), soleShape(bench)->id));
}

} // namespace

std::vector<KindWords> kindWords() {
    return {
        {StateKind::Ordinary, "state", "add-state", Workbench::tr("Add State"), Workbench::tr("Ordinary")},
        {StateKind::Final, "final", "add-final", Workbench::tr("Add Final State"), Workbench::tr("Final")},
        {StateKind::Choice, "choice", "add-choice", Workbench::tr("Add Choice"), Workbench::tr("Choice")},
        {StateKind::Parallel, "parallel", "add-parallel", Workbench::tr("Add Parallel State"),
         Workbench::tr("Parallel")},
        {StateKind::History, "history", "add-history", Workbench::tr("Add History"),
         Workbench::tr("History")},
        {StateKind::DeepHistory, "history", "add-deep-history", Workbench::tr("Add Deep History"),
         Workbench::tr("Deep History")}};
}

void addStateCommands(CommandList& list) {
    list.enterMenu(Command::Menu::Draw);
    for (const KindWords& words : kindWords()) {
        const auto add = [kind = words.kind](Workbench& bench) {
            const NewStateSpot spot = spotForNewState(bench);
            createState(bench, spot.parent, spot.centre, kind);
        };
        list.addEdit(words.addingId, words.adding, {}, add, words.iconName);
        if (words.kind == StateKind::Ordinary) {
            list.addEdit("add-child", Workbench::tr("Add Child"), takesAChild, addChild, "add");
            list.addEdit("add-note", Workbench::tr("Add Note"), {}, addNoteNearSelection);
            list.enterSubmenu(Workbench::tr("Add Another Kind"));
        }
    }
    list.startSection();
    list.addEdit("make-initial", Workbench::tr("Make Initial"), canBeMadeInitial, makeSelectedInitial,
                 "play");
    list.addEdit("change-kind", Workbench::tr("Change Kind…"), soleShape, pickKind, "state");
}

} // namespace statewick
