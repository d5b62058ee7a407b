#pragma once

#include "editor/document/chart_document.h"
#include "editor/painting/overlays.h"

#include <QGraphicsView>
#include <QVariantAnimation>

namespace statewick {

class CanvasCorners;
class ChartScene;
class PointerInput;
class Workbench;

/// Shows a document's chart, and lets the user draw on it.
class Canvas : public QGraphicsView {
    Q_OBJECT

public:
    explicit Canvas(ChartDocument& document);
    ~Canvas() override;

    void fitAll();
    void zoomBy(double factor);
    void reveal(const Element& element);
    void revealSelection();

    void deleteSelection();
    void editSelection();
    void selectAll();

    void setBadges(Badges badges);
    void setDebugMarks(DebugMarks marks);
    /// Shows a running machine. While one is set, editing is off unless the overlay allows it.
    void setRunOverlay(std::optional<RunOverlay> overlay);

    Workbench& bench() { return *m_bench; }
    const ChartScene& chartScene() const { return *m_scene; }

signals:
    void transitionClicked(const statewick::Id& transition);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& area) override;
    void scrollContentsBy(int right, int down) override;

private:
    void showChart();
    void makeRoomForDrawing();
    void showSelection();
    bool pressesFoldButton(const QEvent& event);
    void frameSelection();
    bool handleKey(const QKeyEvent& event);
    void zoomAt(double factor, QPointF anchor);
    void turnWheel(const QWheelEvent& event);
    void showToolTip(const QHelpEvent& event);

    ChartDocument& m_document;
    ChartScene* m_scene;
    std::unique_ptr<Workbench> m_bench;
    std::unique_ptr<PointerInput> m_pointer;
    std::unique_ptr<CanvasCorners> m_corners;
    /// The region that the current paint event has to repaint.
    QRegion m_exposed;
    QVariantAnimation m_pulse;
    /// Until the user points or zooms, the chart is fitted again whenever the canvas changes size.
    bool m_staysFitted = true;
};

} // namespace statewick
