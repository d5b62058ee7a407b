#include "editor/gestures/selection.h"

#include "core/base/text.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/label.h"
#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {
namespace {

QString describeState(const ChartIndex& index, const Id& id) {
    const StateIndex state = index.indexOf(id);
    const std::vector<StateIndex> initial = index.initialStates(index.tree().parent(state));
    const bool isInitial = std::ranges::find(initial, state) != initial.end();
    return (isInitial ? Workbench::tr("Initial state %1") : Workbench::tr("State %1"))
        .arg(toQString(index.tree().path(state)));
}

QString describeTransition(const Transition& transition) {
    const QString sources = toQString(join(transition.from, ", "));
    const QString ends =
        transition.to.empty()
            ? Workbench::tr("Transition in %1").arg(sources)
            : Workbench::tr("Transition from %1 to %2").arg(sources, toQString(join(transition.to, ", ")));
    const QString label = toQString(labelText(transition));
    return label.isEmpty() ? ends : Workbench::tr("%1: %2").arg(ends, label);
}

QString describeSelection(const Workbench& bench) {
    const std::vector<Element>& selection = bench.document.selection();
    if (selection.empty() || selection.back().id.empty()) {
        return Workbench::tr("Nothing is selected");
    }
    const QString last = describeElement(bench.index(), selection.back());
    return selection.size() == 1 ? last : Workbench::tr("%1 selected. %2").arg(selection.size()).arg(last);
}

} // namespace

std::vector<Id> selectedOf(const Workbench& bench, Element::Kind kind) {
    std::vector<Id> ids;
    for (const Element& element : bench.document.selection()) {
        if (element.kind == kind) {
            ids.push_back(element.id);
        }
    }
    return ids;
}

std::optional<Id> soleSelected(const Workbench& bench, Element::Kind kind) {
    const std::vector<Element>& selection = bench.document.selection();
    return selection.size() == 1 && selection.front().kind == kind ? std::optional(selection.front().id)
                                                                   : std::nullopt;
}

const Id& pageId(const Workbench& bench) {
    return bench.drawing().states[bench.drawing().page].id;
}

bool isShown(const Workbench& bench, StateIndex state) {
    return bench.index().tree().isInside(state, bench.drawing().page) &&
           !bench.drawing().states[state].isHidden;
}

std::vector<ShownElement> shownElements(const Workbench& bench) {
    const Drawing& drawing = bench.drawing();
    std::vector<ShownElement> shown;
    for (StateIndex state = rootState; state < std::ssize(drawing.states); ++state) {
        if (isShown(bench, state)) {
            shown.push_back({Element::state(drawing.states[state].id), drawing.states[state].box});
        }
    }
    for (const TransitionShape& transition : drawing.transitions) {
        if (!transition.isHidden) {
            shown.push_back({Element::transition(transition.id), transition.labelArea()});
        }
    }
    for (const NoteShape& note : drawing.notes) {
        shown.push_back({Element::note(note.id), note.box});
    }
    return shown;
}

QString describeElement(const ChartIndex& index, const Element& element) {
    if (element.kind == Element::Kind::State) {
        return describeState(index, element.id);
    }
    if (element.kind == Element::Kind::Transition) {
        return describeTransition(*index.findTransition(element.id));
    }
    const std::string text = placementIn(index.chart().layout, element.id).noteText.value_or("");
    return Workbench::tr("Note: %1").arg(toQString(text).simplified());
}

void announceSelection(Workbench& bench) {
    const auto announce = [&bench] {
        if (const QString text = describeSelection(bench); text != bench.view.accessibleDescription()) {
            bench.view.setAccessibleDescription(text);
        }
    };
    QObject::connect(&bench.document, &ChartDocument::selectionChanged, &bench, announce);
    QObject::connect(&bench.document, &ChartDocument::changed, &bench, announce);
    announce();
}

} // namespace statewick
