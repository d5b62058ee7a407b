#pragma once

#include "core/layout/drawing.h"
#include "core/layout/label_frame.h"
#include "core/layout/rect_index.h"

namespace statewick {

/// Puts cards and labels where a layout table wants them, one level at a time from the leaves up, so that
/// nothing overlaps and each container holds its contents. Until finish(), a state's origin is counted from
/// its parent's, its box from its own origin, and a label from its home's origin.
class Arrangement {
public:
    /// `layout` is read as each level is arranged, so auto layout can fill it in just ahead.
    Arrangement(const ChartIndex& index, const Placements& layout, const Drag* drag = nullptr);

    /// The levels inside `state` must have been arranged.
    void arrangeInside(StateIndex state);
    /// Gives everything in the coordinates of the root, with no edges yet.
    Drawing finish();

    const Drawing& drawing() const { return m_drawing; }
    /// The places in the list of the transitions whose labels lie directly in `level`.
    const std::vector<int>& labelsIn(StateIndex level) const { return m_labels[level]; }
    /// A label with its pills.
    Size labelSize(int transition) const;
    Rect boxIn(StateIndex level, StateIndex state) const;
    LabelFrame frameOf(int transition) const;

private:
    void placeChildren(StateIndex level, RectIndex& taken);
    Point wishOfUnplaced(StateIndex child, const RectIndex& taken) const;
    void placeLabels(StateIndex level, RectIndex& taken);
    void putLabel(int transition, const Rect& area);
    void fitAround(StateIndex level, const Rect& contents);

    const ChartIndex& m_index;
    const Placements& m_layout;
    const Drag* m_drag;
    Drawing m_drawing;
    std::vector<std::vector<int>> m_labels;
};

bool placesState(const Placement* placement);
bool placesLabel(const Placement* placement);

} // namespace statewick
