#include "editor/painting/camera.h"

#include <QScrollBar>

namespace statewick {
namespace {

constexpr double leastZoom = 0.004;
constexpr double greatestZoom = 4;
constexpr double readableZoom = 0.5;
constexpr int framingMargin = 10;

} // namespace

void Camera::zoomAt(double factor, QPointF anchor) {
    const QPointF held = m_view.viewportTransform().inverted().map(anchor);
    const double next = std::clamp(zoom() * factor, leastZoom, greatestZoom);
    m_view.setTransform(QTransform::fromScale(next, next));
    panBy((anchor - m_view.viewportTransform().map(held)).toPoint());
}

void Camera::panBy(QPoint pixels) {
    m_view.horizontalScrollBar()->setValue(m_view.horizontalScrollBar()->value() - pixels.x());
    m_view.verticalScrollBar()->setValue(m_view.verticalScrollBar()->value() - pixels.y());
}

double Camera::zoomToFit(const QRectF& area) const {
    const QSizeF room = m_view.viewport()->size() - 2 * QSize(framingMargin, framingMargin);
    const double fitting =
        std::min(room.width() / std::max(area.width(), 1.0), room.height() / std::max(area.height(), 1.0));
    return std::clamp(fitting, leastZoom, 1.0);
}

void Camera::frame(const QRectF& area) {
    m_view.setTransform(QTransform::fromScale(zoomToFit(area), zoomToFit(area)));
    m_view.centerOn(area.center());
}

void Camera::reveal(const QRectF& area) {
    if (zoom() < std::min(readableZoom, zoomToFit(area))) {
        frame(area);
    } else if (!m_view.viewport()->rect().contains(m_view.mapFromScene(area).boundingRect())) {
        if (zoom() > zoomToFit(area)) {
            frame(area);
        }
        m_view.centerOn(area.center());
    }
}

} // namespace statewick
