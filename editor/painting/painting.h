#pragma once

#include "core/drawing/drawing.h"
#include "editor/painting/overlays.h"

#include <QPainter>
#include <QPainterPath>

// What states, transitions and notes paint alike.
namespace statewick {

inline QPointF toQt(Point point) {
    return QPoint(point.x, point.y);
}

inline QRectF toQt(const Rect& rect) {
    return QRect(rect.left, rect.top, rect.width(), rect.height());
}

inline Point toPoint(QPointF point) {
    return {qRound(point.x()), qRound(point.y())};
}

inline Rect toRect(const QRectF& area) {
    const QRect whole = area.intersected(toQt(everywhere)).toAlignedRect();
    return Rect::at({whole.left(), whole.top()}, {whole.width(), whole.height()});
}

/// The colour that the designer chose, or else `usual`.
QColor ownColour(const std::string& name, const QColor& usual = {});

/// The font of a style, spaced exactly as `core/drawing` measures it, at any zoom.
const QFont& canvasFont(TextStyle style);

/// `ink` replaces the colours of the styles, if it is valid.
void paintText(QPainter& painter, const TextBlock& text, Point corner, const QColor& ink = {});
void paintRun(QPainter& painter, const TextRun& run, Point corner, const QColor& ink = {});
void paintPriority(QPainter& painter, QPointF centre, int priority);
void paintBadge(QPainter& painter, QPointF centre, Badge::Level level);
void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour, double length = 9);
void paintGlow(QPainter& painter, const QRectF& box, double radius, const QColor& colour);

/// The path of a line, with rounded bends and a hop at each of `crossings`, stopping `shortBy` before
/// the last point. Much of what is outside `area` is left out.
QPainterPath roundedPath(const LineShape& line, double shortBy, const Rect& area,
                         const std::vector<Point>& crossings);

} // namespace statewick
