#pragma once

#include <QGraphicsView>

namespace statewick {

/// Pans and zooms a view.
class Camera {
public:
    explicit Camera(QGraphicsView& view) : m_view(view) {}

    double zoom() const { return m_view.transform().m11(); }
    /// The size of a screen pixel in the scene.
    double pixel() const { return 1 / zoom(); }

    /// Keeps what is under `anchor`, a point of the viewport, where it is.
    void zoomAt(double factor, QPointF anchor);
    void panBy(QPoint pixels);
    /// Shows all of `area`, at no more than 100%.
    void frame(const QRectF& area);
    /// Brings `area` into view, unless it is in view already and large enough to read.
    void reveal(const QRectF& area);

    /// The places in the viewport of the widgets that float over it. Nothing is framed under them.
    void setCovers(QList<QRect> covers) { m_covers = std::move(covers); }
    /// For when the view has changed size. Keeps the scene where it was in the window, and returns whether
    /// `chart` should be fitted afresh.
    bool followResize(const QRectF& chart, bool staysFitted);

private:
    /// The part of the viewport to frame `area` in.
    QRectF roomFor(const QRectF& area) const;
    double zoomToFit(const QRectF& area) const;
    QRect inViewport(const QRectF& area) const;
    void slideUp(const QRectF& chart);

    QGraphicsView& m_view;
    QList<QRect> m_covers;
    /// The viewport's place in the window, as of the last resize.
    QRect m_place;
    double m_framedZoom = 1;
};

} // namespace statewick
