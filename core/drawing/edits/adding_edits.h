#pragma once

#include "core/base/result.h"
#include "core/drawing/drawing.h"

// Edits that find room for a new state. `drawing` is that of `index`, and points are in its coordinates.
namespace statewick::inline drawings {

/// Where the first child of a state goes, so that the card opens downward from where it is.
Point firstChildCorner(const StateShape& parent);

/// Adds a state to `parent`, as near to `centre` as there is room. Where the parent would grow into another
/// state, the new one goes elsewhere in it. Only a parent that is full and hemmed in has others make way.
Result<Chart> withStateAdded(const ChartIndex& index, const Drawing& drawing, StateIndex parent,
                             const State& state, Point centre);

/// Gives a state that was just added its name, and finds room in the same way for the card that this makes.
Result<Chart> withNewStateNamed(const ChartIndex& index, const Drawing& drawing, const Id& state,
                                const std::string& name);

} // namespace statewick::inline drawings
