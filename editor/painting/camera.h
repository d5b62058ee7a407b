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

private:
    double zoomToFit(const QRectF& area) const;

    QGraphicsView& m_view;
};

} // namespace statewick
