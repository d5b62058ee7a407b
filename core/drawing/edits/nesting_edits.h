#pragma once

#include "core/base/result.h"
#include "core/drawing/drawing.h"

// Changes of parent that need no pointer. `drawing` is that of `index`.
namespace statewick::inline drawings {

/// Puts the states in `ids`, and the notes beside them, into `group`. They stay where they are on screen,
/// and other states make way for its border.
Result<Chart> withGrouped(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                          const State& group);

/// The group's notes go to its parent.
Result<Chart> withUngrouped(const ChartIndex& index, const Drawing& drawing, const Id& group);

/// Makes the states and notes in `ids` belong to `parent`, beside what it holds.
Result<Chart> withMovedInto(const ChartIndex& index, const Drawing& drawing,
                            const std::unordered_set<Id>& ids, StateIndex parent);

} // namespace statewick::inline drawings
