#pragma once

#include "core/drawing/drawing.h"

namespace statewick::inline drawings {

/// The points in `area` where a level line crosses an upright one of another transition, by row and then from
/// left to right. The level line hops there.
std::vector<Point> crossingsIn(const Drawing& drawing, const Rect& area);

/// Those of `crossings` that lie on a level piece of line, in order from its start.
std::vector<Point> hopsOn(Point from, Point to, const std::vector<Point>& crossings);

} // namespace statewick::inline drawings
