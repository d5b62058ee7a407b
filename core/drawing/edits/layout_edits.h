#pragma once

#include "core/base/result.h"
#include "core/drawing/drawing.h"

// Edits that start from what is on screen: `drawing` is that of `index`, and points are in its coordinates.
namespace statewick::inline drawings {

/// Places a state, from its parent's origin, and keeps the rest of its placement.
void setOrigin(Placements& layout, const Id& id, Point origin);
void setOrigin(Chart& chart, const Id& id, Point origin);

/// Saves where the states and notes in `level` are drawn, so that one that was pushed aside stays there.
void pinChildren(Chart& chart, const ChartIndex& index, const Drawing& drawing, StateIndex level);
/// Pins the states in `ids` and their siblings.
Chart withLevelsPinned(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids);

/// Moves the children of `level` that `box` would cover, but for those in `kept`, to the nearest free spot.
void makeWay(Chart& chart, const ChartIndex& index, const Drawing& drawing, StateIndex level, const Rect& box,
             const std::unordered_set<Id>& kept);

/// The boxes of the states and notes directly in `level`, except those in `skipped`.
std::vector<Rect> boxesIn(const ChartIndex& index, const Drawing& drawing, StateIndex level,
                          const std::unordered_set<Id>& skipped);

// These three take the id of a state or a note.
/// Nothing if it is out of sight.
std::optional<Rect> drawnBox(const ChartIndex& index, const Drawing& drawing, const Id& id);
StateIndex holderOf(const ChartIndex& index, const Id& id);
void placeCorner(Placements& layout, const ChartIndex& index, const Drawing& drawing, const Id& id,
                 Point corner);

/// The innermost state under a point, or the page. Those in `skipped`, and all inside them, do not count.
StateIndex stateAt(const ChartIndex& index, const Drawing& drawing, Point point,
                   const std::unordered_set<Id>& skipped = {});

/// Whether states can be put inside this one.
bool acceptsChildren(const State& state);

/// Whether a state is in `ids`, or inside one that is.
bool isCarried(const ChartIndex& index, const std::unordered_set<Id>& ids, StateIndex state);

/// Those of `ids` that are states and lie inside no other of them, in document order.
std::vector<StateIndex> outermostStates(const ChartIndex& index, const std::unordered_set<Id>& ids);

struct DrawnBox {
    Id id;
    Rect box;
};

/// The states and notes of `ids` that are in sight and lie inside no other of them.
std::vector<DrawnBox> outermostBoxes(const ChartIndex& index, const Drawing& drawing,
                                     const std::unordered_set<Id>& ids);

/// Moves states, notes and labels, at a cost that does not grow with the chart. A label whose states all move
/// goes with them anyway.
void moveWithin(Placements& layout, const ChartIndex& index, const Drawing& drawing,
                const std::unordered_set<Id>& ids, Point by);

/// As moveWithin(), and the states' siblings stay where they are drawn.
Chart withMoved(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids, Point by);

/// As withMoved(), and then makes the states children of `parent`, if given. Each settles on the nearest spot
/// where it covers no other.
Result<Chart> withDropped(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                          Point by, std::optional<StateIndex> parent);

} // namespace statewick::inline drawings
