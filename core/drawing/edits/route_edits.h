#pragma once

#include "core/chart/edits/transition_edits.h"
#include "core/drawing/drawing.h"
#include "core/drawing/label_frame.h"

// Edits of where a transition runs. `drawing` is that of `index`, and points are in its coordinates.
namespace statewick::inline drawings {

/// Whether the transition at `position` is drawn where its placement says, and not as rows or hidden.
bool hasOwnRoute(const Drawing& drawing, int position);

/// Stores the place of a label as it is drawn and wrapped, moved `by` so much. `frame` is where its ends will
/// be.
void pinLabel(Placements& layout, const Drawing& drawing, int position, const LabelFrame& frame, Point by);

/// `changed` has the states of `index`, and other ends for one transition. Returns it with a pinned label and
/// its bends where `drawing` shows them, though they are counted from the ends.
Chart withRouteKept(const ChartIndex& index, const Drawing& drawing, Chart changed, const Id& transition);

/// As moveEnd(). A pinned label that other lines still meet stays, and any other finds a new place.
Chart withEndMoved(const ChartIndex& index, const Drawing& drawing, const TransitionEnd& end,
                   const Id& state);

/// Null if the transition has no such line.
const LineShape* lineTo(const ChartIndex& index, const Drawing& drawing, const TransitionEnd& end);

/// Where a new bend goes, when a transition is pulled at some point.
struct BendInsertion {
    TransitionEnd end;
    /// How many of the line's bends lie between it and the label.
    int bendsBefore = 0;
};

/// Finds it on the line nearest to `point`. Nothing if that is the link to a pill, which cannot bend.
std::optional<BendInsertion> bendInsertionAt(const TransitionShape& shape, Point point);

/// Makes one line pass through `points`, in order from the label, which is pinned for that.
void setBends(Placements& layout, const ChartIndex& index, const Drawing& drawing, const TransitionEnd& end,
              const std::vector<Point>& points);

} // namespace statewick::inline drawings
