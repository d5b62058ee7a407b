#include "editor/painting/pixel_sheet.h"

#include <algorithm>

namespace statewick {
namespace {

/// Red and blue are far enough apart to be blended as one number.
QRgb blendedPixel(QRgb under, QRgb over, unsigned alpha) {
    const auto blend = [&](QRgb mask) {
        return (((under & mask) * (256 - alpha) + (over & mask) * alpha) >> 8) & mask;
    };
    return 0xff000000 | blend(0xff00ff) | blend(0x00ff00);
}

} // namespace

PixelSheet::PixelSheet(const QRect& area, const QColor& background)
    : m_area(area), m_image(area.size(), QImage::Format_RGB32),
      m_pixels(reinterpret_cast<QRgb*>(m_image.bits())) {
    m_image.fill(background);
    if (m_image.isNull()) {
        m_area = {};
    }
}

void PixelSheet::fill(const QRect& rect, QRgb colour) {
    const int left = std::max(rect.left(), m_area.left()) - m_area.left();
    const int end = std::min(rect.right(), m_area.right()) + 1 - m_area.left();
    const int bottom = std::min(rect.bottom(), m_area.bottom());
    const unsigned alpha = qAlpha(colour);
    for (int y = std::max(rect.top(), m_area.top()); y <= bottom && left < end; ++y) {
        QRgb* const row = m_pixels + static_cast<std::ptrdiff_t>(y - m_area.top()) * m_area.width();
        if (alpha == 255) {
            std::fill(row + left, row + end, colour);
        } else {
            std::transform(row + left, row + end, row + left,
                           [&](QRgb under) { return blendedPixel(under, colour, alpha); });
        }
    }
}

} // namespace statewick
