#pragma once

#include "editor/painting/look.h"

#include <QPainter>

namespace statewick {

/// All but `Full` are square boxes and one-pixel lines, which are many times quicker to paint.
enum class Detail : std::uint8_t { Blocks, Names, Text, Full };

/// The level of detail for an exported picture, where speed matters little.
Detail detailOfPicture(double zoom);
/// The level of detail for a canvas: less when more elements could be in sight. Panning never changes it.
Detail detailOfView(const Drawing& drawing, double zoom, QSize viewport);

/// Paints what lies in `area`.
void paintChart(QPainter& painter, const Drawing& drawing, const Looks& looks, const Rect& area,
                Detail detail);

} // namespace statewick
