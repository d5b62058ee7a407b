#pragma once

#include "core/chart/chart_index.h"

#include <functional>
#include <unordered_set>

// Edits of the `layout` table that need no geometry.
namespace statewick::inline charts {

/// The placement of an element, or an empty one if it has none.
Placement placementIn(const Placements& layout, const Id& id);
/// Sets the placement of an element. An empty one is erased from the table instead.
void storePlacement(Placements& layout, const Id& id, Placement placement);

bool isNote(const Placements& layout, const Id& id);
/// The state that a note lies in. If the one that it names has no children, that is its parent; and if it is
/// missing, the root.
StateIndex holderOfNote(const ChartIndex& index, const Id& note);
/// Hands the notes of a state that has lost its last child to its parent, in the same place.
void liftNotes(Placements& layout, const Id& emptied, const Id& parent);

/// The key of a transition's separate placement for when only the inside of the state `page` is shown.
Id pagePlacementId(const Id& transition, const Id& page);
/// Erases such places, where `isStale` holds for their transition and page.
void dropPagePlacements(Placements& layout, const std::function<bool(const Id&, const Id&)>& isStale);

/// Drops the place of a transition's label and its bends, so that they are worked out anew.
void forgetRoute(Placements& layout, const Id& transition);
/// Drops the bends of lines to states that neither are nor hold an end of `transition`.
void dropStrayBends(Placements& layout, const ChartIndex& index, const Transition& transition);

/// Colours the elements. An empty `colour` removes theirs.
Chart withColour(Chart chart, const std::unordered_set<Id>& ids, const std::string& colour);

} // namespace statewick::inline charts
