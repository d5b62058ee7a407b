#pragma once

#include "core/chart/chart_index.h"

namespace statewick {

/// A new transition, with a random id, as the editor draws it. With no target it runs its action and stays.
/// From a parent to its own descendant it is internal.
Transition transitionBetween(const ChartIndex& index, const std::vector<Id>& sources,
                             const std::optional<Id>& target);

/// A new interrupt from any state inside `scope`.
Transition wildcardTransition(const ChartIndex& index, const Id& scope, const std::optional<Id>& target);

/// Adds it last, which is the lowest priority.
Chart addTransition(const Chart& chart, Transition transition);

/// Replaces the transition with that id.
Chart updateTransition(const ChartIndex& index, const Transition& changed);

/// Makes a transition leave one more state: a multi-from. A wildcard already covers its scope, and stays as
/// it is.
Chart addSource(const ChartIndex& index, const Id& transition, const Id& state);

/// Moves a transition to another place in the list, which changes its priority.
Chart reorderTransition(const ChartIndex& index, const Id& id, int position);

/// The places in the list of the transitions that share a source with this one, its own included.
std::vector<int> rivalPositions(const ChartIndex& index, const Id& id);

} // namespace statewick
