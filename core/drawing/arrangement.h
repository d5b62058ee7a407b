#pragma once

#include "core/drawing/contents.h"
#include "core/drawing/label_frame.h"
#include "core/drawing/rect_index.h"

namespace statewick::inline drawings {

/// Puts cards and labels where a layout table wants them, so that nothing overlaps and each container holds
/// its contents. It goes from the leaves up, one level (the inside of one state) at a time. Until finish(), a
/// state's origin is relative to its parent's, its box to its own origin, and a label to its home's origin.
class Arrangement {
public:
    /// `layout` is read as each level is arranged, so auto layout can fill it in just ahead.
    Arrangement(const ChartIndex& index, const Placements& layout, StateIndex page = rootState);

    /// Arranges one level. The levels inside its children must have been arranged.
    void arrangeInside(StateIndex state);
    /// Gives everything in the coordinates of the page, with no lines yet.
    Drawing finish();

    const Drawing& drawing() const { return m_drawing; }
    /// The places in the list of the transitions whose labels lie directly in `level`.
    const std::vector<int>& labelsIn(StateIndex level) const { return m_labels[level]; }
    /// The size of a label together with its pills.
    Size labelSize(int transition) const;
    Rect boxIn(StateIndex level, StateIndex state) const;
    LabelFrame frameOf(int transition) const;

private:
    void placeChildren(StateIndex level, RectIndex& taken);
    Point preferredOrigin(StateIndex level, const RectIndex& taken) const;
    void placeNotes(StateIndex level, RectIndex& taken, Rect& contents);
    void placeLabels(StateIndex level, RectIndex& taken);
    void numberLanes(StateIndex level);
    void fitAround(StateIndex level, const Rect& contents);

    const ChartIndex& m_index;
    const Placements& m_layout;
    Folding m_folding;
    Contents m_contents;
    Drawing m_drawing;
    std::vector<std::vector<int>> m_labels;
    std::unordered_map<StateIndex, std::vector<std::size_t>> m_notes;
};

/// `box` is that of `shape`, in any coordinates.
Rect boxWithInitialMark(const StateShape& shape, const Rect& box);

bool placesState(const Placement* placement);
bool placesLabel(const Placement* placement);

/// `natural`, grown to the size that the designer gave it and back to the state's origin, from which both are
/// counted. That is how a container has room to the left of its contents, and above them.
Rect sizedBy(const Placement* placement, const Rect& natural);
/// As sizedBy(), for a state that still has its natural box and may be collapsed.
Rect boxAsPlaced(const Placement* placement, const StateShape& shape);

} // namespace statewick::inline drawings
