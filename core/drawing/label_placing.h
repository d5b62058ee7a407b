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

/// Where a label goes if nothing is in the way. Nothing if it has no placement, and no end to go by.
std::optional<Rect> preferredLabelBox(const LabelFrame& frame, const Connection& connection,
                                      const Placement* placement, Size size);
/// The free spot nearest to `wish`; or one beside the edge, if that one would be behind an end.
Rect roomForLabel(const RectIndex& taken, const LabelFrame& frame, const Rect& wish);

/// Lines up a label and its pills in `area`.
void putLabel(const StateTree& tree, const Connection& connection, const Rect& area, TransitionShape& shape,
              const std::function<Rect(StateIndex)>& boxOf);
void moveLabel(TransitionShape& shape, Point by);

/// A row, counted from its card's corner, stretched across the card and moved into it.
Rect rowIn(const StateShape& card, Rect row);

/// The frame of a transition that is not drawn as rows, in the coordinates of a finished drawing.
LabelFrame frameIn(const StateTree& tree, const Drawing& drawing, int transition);

} // namespace statewick::inline drawings
