#pragma once

#include "editor/world/grid_painter.h"
#include "editor/world/world_commands.h"

#include <QWidget>

namespace statewick {

/// Shows a world's agents on their cells, and lets the designer select, add and move them.
class WorldGrid : public QWidget {
    Q_OBJECT

public:
    WorldGrid(WorldStage& stage, WorldCommands& commands);

    void fitAll();
    void zoomBy(double factor);
    GridFrame frame() const;

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Drag {
        QPointF from;
        /// False if the drag pans the view.
        bool holdsAnAgent = false;
        QPointF originBefore;
        bool hasBegun = false;
        std::optional<GridCell> landing = {};
    };

    /// The index in the census of the agent nearest to a point, or -1 if none is close.
    int memberAt(QPointF point) const;
    void zoomAt(double factor, QPointF anchor);
    void revealSelection();
    QString toolTipAt(QPointF point) const;

    WorldStage& m_stage;
    WorldCommands& m_commands;
    /// Until the user pans or zooms there is none, and the grid is fitted.
    std::optional<GridFrame> m_frame;
    /// The size that it stays fitted to, while a panel has opened or folded and must not zoom it.
    std::optional<QSize> m_heldSize;
    std::optional<Drag> m_drag;
};

} // namespace statewick
