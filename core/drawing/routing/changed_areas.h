#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/rect_index.h"

namespace statewick::inline drawings {

/// Where an arranged drawing differs from an earlier one, so that the lines there may have a better way, or
/// need another.
class ChangedAreas {
public:
    /// Finds the states and notes that have changed.
    ChangedAreas(const ChartIndex& index, const Drawing& drawing, const Drawing& before);

    /// Adds where a transition ran that is gone or different.
    void addGone(const TransitionShape& old);
    /// Adds where a transition will run that is new or different.
    void addComing(const Drawing& drawing, int transition);
    /// Whether one of a transition's ends has moved, which is reason enough for it to differ.
    bool hasMovedEnd(const Connection& connection) const;
    bool areNear(const TransitionShape& shape, Point shift) const;

private:
    void addState(const StateShape& now, const StateShape& then);

    RectIndex m_areas;
    std::vector<bool> m_hasMoved;
};

} // namespace statewick::inline drawings
