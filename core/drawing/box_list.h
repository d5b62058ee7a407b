#pragma once

#include "core/drawing/geometry.h"

#include <vector>

namespace statewick::inline drawings {

/// Numbered boxes that can move, searched by area. Neighbours in a chart's lists tend to be drawn near each
/// other, so a search skips whole runs of them. Unlike a RectIndex, it costs next to nothing to build or
/// copy.
class BoxList {
public:
    BoxList() = default;
    explicit BoxList(std::vector<Rect> boxes);

    void set(int number, const Rect& box);
    /// The numbers of the boxes that overlap `area`, in rising order.
    std::vector<int> overlapping(const Rect& area) const;

private:
    void measureRun(std::size_t run);

    std::vector<Rect> m_boxes;
    std::vector<Rect> m_runBounds;
};

} // namespace statewick::inline drawings
