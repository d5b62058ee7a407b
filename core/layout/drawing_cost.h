#pragma once

#include "core/drawing/drawing.h"
#include "core/layout/level_graph.h"

namespace statewick::inline drawings {

/// Scores a finished drawing by its size and the routes that its edges really took: lower is better.
std::int64_t costOfDrawing(const Drawing& drawing, const LevelGoal& goal);

} // namespace statewick::inline drawings
