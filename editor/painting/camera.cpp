#include "editor/painting/camera.h"

#include "editor/widgets/view_hold.h"

#include <QScrollBar>

#include <algorithm>

namespace statewick {
namespace {

constexpr double leastZoom = 0.004;
constexpr double greatestZoom = 4;
constexpr double readableZoom = 0.5;
constexpr int framingMargin = 10;

double zoomToFitIn(const QRectF& room, const QRectF& area) {
    const double fitting =
        std::min(room.width() / std::max(area.width(), 1.0), room.height() / std::max(area.height(), 1.0));
    return std::clamp(fitting, leastZoom, 1.0);
}

/// The part of `room` beside `cover`, or the part above or below it, whichever shows `area` larger.
QRectF roomClearOf(const QRectF& cover, const QRectF& room, const QRectF& area) {
    QRectF beside = room;
    cover.center().x() < room.center().x() ? beside.setLeft(cover.right()) : beside.setRight(cover.left());
    QRectF past = room;
    cover.center().y() < room.center().y() ? past.setTop(cover.bottom()) : past.setBottom(cover.top());
    const QRectF better = zoomToFitIn(beside, area) > zoomToFitIn(past, area) ? beside : past;
    return better.isEmpty() ? room : better;
}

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

QRectF Camera::roomFor(const QRectF& area) const {
    QRectF room =
        m_view.viewport()->rect().adjusted(framingMargin, framingMargin, -framingMargin, -framingMargin);
    // Moving clear of one cover may lead under another.
    for (qsizetype round = 0; round < m_covers.size(); ++round) {
        for (const QRect& cover : m_covers) {
            QRectF framed({}, area.size() * zoomToFitIn(room, area));
            framed.moveCenter(room.center());
            room = framed.intersects(cover) ? roomClearOf(cover, room, area) : room;
        }
    }
    return room;
}

double Camera::zoomToFit(const QRectF& area) const {
    return zoomToFitIn(roomFor(area), area);
}

QRect Camera::inViewport(const QRectF& area) const {
    return m_view.mapFromScene(area).boundingRect();
}

void Camera::frame(const QRectF& area) {
    const QRectF room = roomFor(area);
    m_framedZoom = zoomToFitIn(room, area);
    m_view.setTransform(QTransform::fromScale(m_framedZoom, m_framedZoom));
    m_view.centerOn(area.center() +
                    (QRectF(m_view.viewport()->rect()).center() - room.center()) / m_framedZoom);
}

void Camera::reveal(const QRectF& area) {
    const QRect shown = inViewport(area);
    const bool isCovered =
        std::ranges::any_of(m_covers, [&](const QRect& cover) { return cover.contains(shown.center()); });
    if (zoom() < std::min(readableZoom, zoomToFit(area))) {
        frame(area);
    } else if (isCovered || !m_view.viewport()->rect().contains(shown)) {
        zoom() > zoomToFit(area) ? frame(area) : m_view.centerOn(area.center());
    }
}

bool Camera::followResize(const QRectF& chart, bool staysFitted) {
    const QWidget& viewport = *m_view.viewport();
    const QRect before =
        std::exchange(m_place, {viewport.mapTo(viewport.window(), QPoint()), viewport.size()});
    const bool wasInView = QRect(QPoint(), before.size()).contains(inViewport(chart));
    if (!before.isNull()) {
        panBy(before.topLeft() - m_place.topLeft());
    }
    const ViewHold hold = holdOn(m_view);
    if (hold == ViewHold::Zoom && wasInView) {
        slideUp(chart);
    }
    // A chart that was all in view stays so, and one that was shrunk to fit takes any room that it gains.
    const bool isShrunk = zoom() == m_framedZoom && m_framedZoom < 1;
    return hold == ViewHold::Nothing &&
           (staysFitted || (wasInView && (isShrunk || !viewport.rect().contains(inViewport(chart)))));
}

/// As far as is needed to show its lower edge, and as there is free room above it.
void Camera::slideUp(const QRectF& chart) {
    const QRect shown = inViewport(chart);
    int freeAbove = std::max(shown.top(), 0);
    for (const QRect& cover : m_covers) {
        if (cover.bottom() <= shown.top() && cover.left() < shown.right() && shown.left() < cover.right()) {
            freeAbove = std::min(freeAbove, shown.top() - cover.bottom());
        }
    }
    panBy({0, -std::clamp(shown.bottom() + 1 - m_view.viewport()->height(), 0, freeAbove)});
}

} // namespace statewick
