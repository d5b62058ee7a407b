#pragma once

#include "editor/gestures/workbench.h"

// What gestures and commands ask about the selection.
namespace statewick {

/// The ids of the selected elements of one kind, in the order that they were selected.
std::vector<Id> selectedOf(const Workbench& bench, Element::Kind kind);
/// The id of the selected element, if it is the only one and is of that kind.
std::optional<Id> soleSelected(const Workbench& bench, Element::Kind kind);

/// The id of the state whose inside the canvas shows. Empty for the whole chart.
const Id& pageId(const Workbench& bench);

struct ShownElement {
    Element element;
    /// A card, a note, a label with its pills, or a transition's first row.
    Rect box;
};

/// All that can be selected on the canvas: states in document order, then transitions, then notes.
std::vector<ShownElement> shownElements(const Workbench& bench);
bool isShown(const Workbench& bench, StateIndex state);

/// One plain sentence, as for a screen reader.
QString describeElement(const ChartIndex& index, const Element& element);

/// Keeps the canvas's accessible description saying what is selected.
void announceSelection(Workbench& bench);

} // namespace statewick
