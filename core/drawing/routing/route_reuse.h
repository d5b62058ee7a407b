#pragma once

#include "core/drawing/drawing.h"

namespace statewick::inline drawings {

enum class Reuse : std::uint8_t { Anywhere, FarFromChanges };

/// Gives each transition of an arranged drawing the route that it has in `before`, if its states, bends and
/// any pinned label have kept their places among each other. Returns the transitions that still lack one.
std::vector<int> reuseRoutes(const ChartIndex& index, Drawing& drawing, const Drawing& before, Reuse reuse);

} // namespace statewick::inline drawings
