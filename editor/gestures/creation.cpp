#include "editor/gestures/creation.h"

#include "core/chart/edits/transition_edits.h"
#include "core/drawing/edits/adding_edits.h"
#include "core/drawing/edits/nesting_edits.h"
#include "core/drawing/metrics.h"
#include "editor/gestures/selection.h"
#include "editor/gestures/typing.h"
#include "editor/painting/painting.h"

namespace statewick {
namespace {

State newStateOf(StateKind kind) {
    QString name = Workbench::tr("State");
    if (kind == StateKind::Final) {
        name = Workbench::tr("Done");
    } else if (kind == StateKind::Choice) {
        name = Workbench::tr("Choice");
    } else if (kind == StateKind::Parallel) {
        name = Workbench::tr("Parallel");
    } else if (isHistory(kind)) {
        name = Workbench::tr("History");
    }
    State state;
    state.id = randomId();
    state.name = name.toStdString();
    state.kind = kind;
    return state;
}

/// Applies the edit that makes `element`. Nothing if it was refused.
std::optional<EntryOptions> applyCreation(Workbench& bench, const QString& label, Workbench::DrawnEdit edit,
                                          const Element& element) {
    ChartDocument& document = bench.document;
    const QString mergeKey = "create " + QString::fromStdString(element.id);
    // A step that ends where it began drops out of the history.
    const auto takeBack = [&document, label, mergeKey, before = document.chart(),
                           selection = document.selection()] {
        document.reopenStep();
        document.apply(label, before, mergeKey);
        document.select(selection);
    };
    if (!bench.edit(label, std::move(edit), mergeKey)) {
        return std::nullopt;
    }
    document.select({element});
    document.reopenStep();
    return EntryOptions{mergeKey, takeBack};
}

} // namespace

NewStateSpot spotForNewState(const Workbench& bench) {
    const ChartIndex& index = bench.index();
    const std::vector<Id> states = selectedOf(bench, Element::Kind::State);
    const StateIndex state = states.empty() ? noState : index.indexOf(states.back());
    if (!isShown(bench, state)) {
        return {pageId(bench), toPoint(bench.view.mapToScene(bench.view.viewport()->rect().center()))};
    }
    const Rect& box = bench.drawing().states[state].box;
    const int widestLabel = metrics::labelTextWidth + 2 * metrics::labelPadding.width;
    const int reach = widestLabel + 2 * metrics::labelToState + metrics::smallestCard.width / 2;
    return {index.state(index.tree().parent(state)).id, {box.right + reach, box.centre().y}};
}

void createState(Workbench& bench, const Id& parent, Point centre, StateKind kind) {
    const State state = newStateOf(kind);
    const auto add = [parent, state, centre](const ChartIndex& index, const Drawing& drawing) {
        return withStateAdded(index, drawing, index.indexOf(parent), state, centre);
    };
    if (const auto options =
            applyCreation(bench, Workbench::tr("Add state"), add, Element::state(state.id))) {
        typeName(bench, state.id, *options);
    }
}

void createTransition(Workbench& bench, const Transition& transition) {
    const auto add = [transition](const ChartIndex& index, const Drawing&) {
        return addTransition(index.chart(), transition);
    };
    if (const auto options =
            applyCreation(bench, Workbench::tr("Add transition"), add, Element::transition(transition.id))) {
        typeLabel(bench, transition.id, *options);
    }
}

void createTransitionAndTarget(Workbench& bench, const Id& parent, Point centre,
                               const TransitionMaker& makeTransition) {
    const State state = newStateOf(StateKind::Ordinary);
    Result<Chart> chart =
        withStateAdded(bench.index(), bench.drawing(), bench.index().indexOf(parent), state, centre);
    Transition transition;
    if (chart) {
        transition = makeTransition(ChartIndex(*chart), state.id);
        chart = addTransition(*chart, transition);
    }
    const auto add = [chart](const ChartIndex&, const Drawing&) { return chart; };
    if (auto options =
            applyCreation(bench, Workbench::tr("Add transition"), add, Element::transition(transition.id))) {
        options->next = [&bench, id = state.id, mergeKey = options->mergeKey] {
            // So that the next transition can start from it.
            bench.document.select({Element::state(id)});
            typeName(bench, id, {mergeKey});
        };
        typeLabel(bench, transition.id, *options);
    }
}

void createWildcardAndTarget(Workbench& bench, const Id& parent, Point centre) {
    createTransitionAndTarget(bench, parent, centre, [&](const ChartIndex& index, const Id& target) {
        return wildcardTransition(index, parent, target);
    });
}

void createGroup(Workbench& bench) {
    State group = newStateOf(StateKind::Ordinary);
    group.name = Workbench::tr("Group").toStdString();
    const auto add = [group, ids = bench.selectedIds()](const ChartIndex& index, const Drawing& drawing) {
        return withGrouped(index, drawing, ids, group);
    };
    if (const auto options = applyCreation(bench, Workbench::tr("Group"), add, Element::state(group.id))) {
        typeName(bench, group.id, *options);
    }
}

} // namespace statewick
