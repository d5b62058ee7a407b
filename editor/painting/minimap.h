#pragma once

#include "editor/painting/chart_scene.h"

#include <QGraphicsView>

namespace statewick {

/// The whole page in small, with the part that the view shows. A click or a drag takes the view there.
class Minimap : public QWidget {
    Q_OBJECT

public:
    Minimap(QGraphicsView& view, const ChartScene& scene);

    /// Whether any of the page is out of the view.
    bool isUseful() const;
    void forgetPicture();

signals:
    void viewMoved();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QRectF areaInView() const;
    QTransform fromScene() const;
    void paintPicture();

    QGraphicsView& m_view;
    const ChartScene& m_scene;
    QPixmap m_picture;
};

} // namespace statewick
