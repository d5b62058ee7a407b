#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline charts {

bool isWildcard(const Transition& transition);

/// Whether it goes from a state to that state's own descendant, which is when `internal` matters.
bool leadsInward(const ChartIndex& index, const Transition& transition);

/// Whether it goes back, as `resume` needs: by a pop, or to a history. A state of another file may be one.
bool mayGoBack(const ChartIndex& index, const Transition& transition);

/// The state that a source or target is drawn at: itself, or the one that includes its chart. Else noState.
StateIndex stateDrawnFor(const ChartIndex& index, const std::string& end);

/// Makes a transition with a random id, as the editor draws one. With no target it runs its action and stays.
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

/// One end of a transition, and so one of its lines.
struct TransitionEnd {
    Id transition;
    /// Empty for an end that is no state: Any, pop, an unknown name, or the lack of a target.
    Id state;
    bool isTarget = false;

    bool operator==(const TransitionEnd&) const = default;
};

/// Puts `state` in the place of one end. The other sources and targets stay.
Chart moveEnd(const ChartIndex& index, const TransitionEnd& end, const Id& state);

/// Whether this state is active some of the time that a wildcard applies, but not all of it.
bool canBeException(const ChartIndex& index, const Transition& wildcard, StateIndex state);
bool isException(const ChartIndex& index, const Transition& wildcard, StateIndex state);

/// Makes states exceptions of a wildcard; or, if they all are, lets it apply to them again.
Chart toggleExceptions(const ChartIndex& index, const Id& wildcard, const std::vector<Id>& states);

/// Moves a transition to another place in the list, which changes its priority.
Chart reorderTransition(const ChartIndex& index, const Id& id, int position);

/// The list positions of this transition and of those that share a source with it.
std::vector<int> positionsSharingASource(const ChartIndex& index, const Id& id);

} // namespace statewick::inline charts
