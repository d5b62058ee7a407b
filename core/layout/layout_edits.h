#pragma once

#include "core/layout/drawing.h"
#include "core/runtime/result.h"

// Edits that start from what is on screen: `drawing` is that of `index`, and points are in its coordinates.
namespace statewick {

/// Places a state, from its parent's origin, and keeps the rest of its placement.
void setOrigin(Chart& chart, const Id& id, Point origin);

/// The innermost state under a point, or the root. Those in `skipped`, and all inside them, do not count.
StateIndex stateAt(const ChartIndex& index, const Drawing& drawing, Point point,
                   const std::unordered_set<Id>& skipped = {});

/// Whether states can be put inside this one.
bool acceptsChildren(const State& state);

/// Those of `ids` that are states and lie inside no other of them, in document order.
std::vector<StateIndex> outermostStates(const ChartIndex& index, const std::unordered_set<Id>& ids);

/// Moves states and labels. A label whose states all move goes with them anyway.
Chart withMoved(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids, Point by);

/// As withMoved(), and then makes the states children of `parent`, if given. Each settles on the nearest spot
/// where it covers no other.
Result<Chart> withDropped(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                          Point by, std::optional<StateIndex> parent);

/// Puts a label's centre at a point of the drawing of `index`.
Chart withLabelAt(const ChartIndex& index, const Id& transition, Point centre);

/// Adds a state to `parent`, as near to `centre` as there is room.
Result<Chart> withStateAdded(const ChartIndex& index, const Drawing& drawing, StateIndex parent,
                             const State& state, Point centre);

} // namespace statewick
