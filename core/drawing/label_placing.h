#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/label_frame.h"
#include "core/drawing/rect_index.h"

// The rules for a label's place, which an arrangement and a drag both follow.
namespace statewick::inline drawings {

/// A state's box, grown by the extra gap that labels keep from states, over that between labels.
Rect keptClear(const Rect& box);

Size sizeWithPills(const TransitionShape& shape);

/// The key under which `layout` has the label and bends of a transition.
Id placementIdOf(const Drawing& drawing, int transition);

/// Whether it joins just two states. The labels of such a pair, either way, take lanes side by side.
bool joinsTwo(const Connection& connection);
std::pair<StateIndex, StateIndex> pairOf(const Connection& connection);

/// Whether a label is to stay where it is arranged, and not go onto its route.
bool pinsLabel(const LabelFrame& frame, const Connection& connection, const Placement* placement);
/// Where a label goes if nothing is in the way. Nothing if it has no placement, and no end to go by.
std::optional<Rect> preferredLabelBox(const LabelFrame& frame, const Connection& connection,
                                      const Placement* placement, Size size);
/// Whether a pinned label can stay in `area`, which it can wherever the router would put one. The first
/// `stateCount` boxes of `taken` are states, as keptClear() gives them.
bool pinnedLabelFits(const RectIndex& taken, int stateCount, const Rect& area);
/// Whether `area` is inside the state `home` of a finished drawing, and covers none that it holds.
bool isClearOfStates(const StateTree& tree, const Drawing& drawing, StateIndex home, const Rect& area);
/// The free spot nearest to `wish`; or one beside the edge, if that one would be behind an end.
Rect roomForLabel(const RectIndex& taken, const LabelFrame& frame, const Rect& wish);

/// Whether a label in `area` has its pills the other way round, to be on the side away from its state.
bool readsBackward(const StateTree& tree, const Connection& connection, const Rect& area,
                   const std::function<Rect(StateIndex)>& boxOf);
bool readsBackward(const Connection& connection, const TransitionShape& shape);
/// The boxes of a label and then its pills, lined up in `area`.
std::vector<Rect> lineUp(const Connection& connection, const TransitionShape& shape, const Rect& area,
                         bool isBackward);
void putLabel(const Connection& connection, const Rect& area, bool isBackward, TransitionShape& shape);
void moveLabel(TransitionShape& shape, Point by);

/// A row, counted from its card's corner, stretched across the card and moved into it.
Rect rowIn(const StateShape& card, Rect row);

/// The frame of a transition that is not drawn as rows, in the coordinates of a finished drawing.
LabelFrame frameIn(const StateTree& tree, const Drawing& drawing, int transition);

} // namespace statewick::inline drawings
