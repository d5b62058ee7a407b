#pragma once

#include "editor/painting/chart_painter.h"
#include "editor/painting/pixel_sheet.h"

namespace statewick {

/// Paints elements from afar, or in a crowd, as fills of whole pixels.
class PlainPainter {
public:
    /// Resets the painter's transform, so the caller must save and restore the painter.
    PlainPainter(QPainter& painter, const Rect& area, Detail detail);

    /// Must follow the last element.
    void finish();

    void state(const StateShape& shape, const Look& look);
    void note(const NoteShape& shape, const Look& look);
    void lines(const TransitionShape& shape, const Look& look);
    void labels(const TransitionShape& shape, const Look& look);

private:
    QPoint pixelOf(Point point) const;
    QRect pixelsOf(const Rect& rect) const;
    void fill(const QRect& pixels, const QColor& colour);
    void box(const Rect& rect, const QColor& inside, const QColor& outline);
    void arrowhead(Point from, Point tip, const QColor& colour);
    void text(const TextBlock& block, Point corner);
    void debugMark(Point corner, const Look& look);
    void badge(QPointF centre, const Look& look);

    QPainter& m_painter;
    QTransform m_toDevice;
    Rect m_area;
    Detail m_detail;
    /// The colour of lines, faded because one pixel is too thick for them at this zoom.
    QColor m_faintEdge;
    /// Collects the fills when zoomed far out, where there are many of them and no text.
    std::optional<PixelSheet> m_sheet;
};

} // namespace statewick
