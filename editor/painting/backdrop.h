#pragma once

#include <QPainter>

namespace statewick {

/// The canvas's colour and its grid of dots, over `area` of the scene.
void paintBackdrop(QPainter& painter, const QRectF& area);

/// How to begin, in the middle of an empty canvas.
void paintFirstSteps(QPainter& painter, const QRect& viewport);

} // namespace statewick
