#pragma once

#include "core/base/result.h"
#include "core/chart/chart_index.h"

// Edits are plain functions from a chart to a chart. None changes what a reference means.
// The root state's id is empty. An id that the chart does not have changes nothing.
namespace statewick::inline charts {

Chart newChart(std::string name);

/// Returns a state of `chart` for changing, after unsharing it and its ancestors. `index` must have the state
/// in the same place.
State& editState(Chart& chart, const ChartIndex& index, StateIndex state);

/// Why `parent` cannot hold `child`, if it cannot.
std::optional<Error> refuseAsChild(const ChartIndex& index, StateIndex parent, const State& child);

/// `wanted` if no child of `parent` has that name, and else "wanted 2", "wanted 3" and so on.
std::string freeStateName(const ChartIndex& index, const Id& parent, const std::string& wanted);

/// Adds `state`, which brings its own id, as the last child of `parent`. Its name is made free.
Result<Chart> addState(const ChartIndex& index, const Id& parent, State state);

Result<Chart> renameState(const ChartIndex& index, const Id& id, const std::string& name);

/// Makes a state the last child of `parent`, under a free name. Its placement is the caller's to change.
Result<Chart> moveState(const ChartIndex& index, const Id& id, const Id& parent);

/// Moves a state earlier or later among its siblings, in document order.
Chart reorderState(const ChartIndex& index, const Id& id, int position);

/// Replaces the keys of the state with that id, apart from its name and children.
Chart updateState(const ChartIndex& index, const State& changed);

/// Changes a state's kind, and drops the keys that only the old kind has.
Chart setStateKind(const ChartIndex& index, const Id& id, StateKind kind);

/// Says that a state may stay active for ever. A final, a history and a choice stay as they are.
Chart withStateResting(const ChartIndex& index, const Id& id);

/// Makes a state the one that its parent starts in.
Chart makeInitial(const ChartIndex& index, const Id& id);

/// Removes states, with all inside them, transitions and notes. An edge goes only with its last source or
/// target.
Chart removeElements(const ChartIndex& index, const std::vector<Id>& ids);

} // namespace statewick::inline charts
