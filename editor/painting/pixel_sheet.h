#pragma once

#include <QImage>

namespace statewick {

/// An image that takes plain fills. For rectangles of a few pixels, a QPainter spends ten times as long
/// getting ready as filling.
class PixelSheet {
public:
    PixelSheet(const QRect& area, const QColor& background);

    void fill(const QRect& rect, QRgb colour);

    const QRect& area() const { return m_area; }
    const QImage& image() const { return m_image; }

private:
    QRect m_area;
    QImage m_image;
    QRgb* m_pixels;
};

} // namespace statewick
