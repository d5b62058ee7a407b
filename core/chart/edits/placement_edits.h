#pragma once

#include "core/chart/chart_index.h"

#include <functional>
#include <unordered_set>

// Edits of the `layout` table that need no geometry.
namespace statewick {

/// An empty one if there is none.
Placement placementIn(const Placements& layout, const Id& id);
/// One that says nothing is left out of the table.
void storePlacement(Placements& layout, const Id& id, Placement placement);

bool isNote(const Placements& layout, const Id& id);
/// The state that a note lies in. A card cannot hold one, so then it is the card's parent; and it is the root
/// if the chart has no such state.
StateIndex holderOfNote(const ChartIndex& index, const Id& note);
/// Hands the notes of a state that has lost its last child to its parent, in the same place.
void liftNotes(Placements& layout, const Id& emptied, const Id& parent);

/// The key of a transition's place on the page of a state, if it leads off that page.
Id pagePlacementId(const Id& transition, const Id& page);
/// Erases such places, where `isStale` holds for their transition and page.
void dropPagePlacements(Placements& layout, const std::function<bool(const Id&, const Id&)>& isStale);

/// Leaves a transition's label and lines to find their own way.
void forgetRoute(Placements& layout, const Id& transition);
/// Drops the bends of lines to states that neither are nor hold an end of `transition`.
void dropStrayBends(Placements& layout, const ChartIndex& index, const Transition& transition);

/// An empty colour is none.
Chart withColour(Chart chart, const std::unordered_set<Id>& ids, const std::string& colour);

} // namespace statewick
