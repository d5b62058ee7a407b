#pragma once

#include "core/drawing/drawing.h"

// Edits of the size of a state or a note. `drawing` is that of `index`, and boxes are in its coordinates.
namespace statewick::inline drawings {

/// The box of a state or a note. Nothing if it is out of sight, or collapsed.
std::optional<Rect> resizableBox(const ChartIndex& index, const Drawing& drawing, const Id& id);

/// How far each side can be pulled in while the others stay. A parent's sides stop at what it holds.
Rect innermostSides(const ChartIndex& index, const Drawing& drawing, const Id& id);

/// Sets its box for a DragPreview, at a cost that does not grow with the chart.
void resizeWithin(Placements& layout, const ChartIndex& index, const Drawing& drawing, const Id& id,
                  const Rect& box);

/// Sets its box. What it holds stays where it is, and siblings that a state would cover are pushed aside.
Chart withResized(const ChartIndex& index, const Drawing& drawing, const Id& id, const Rect& box);

/// Drops the sizes that were given by hand.
Chart withSizesFitted(Chart chart, const std::unordered_set<Id>& ids);

} // namespace statewick::inline drawings
