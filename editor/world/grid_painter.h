#pragma once

#include "editor/world/world_look.h"

class QPainter;

namespace statewick {

/// Where a grid lies in a view.
struct GridFrame {
    /// The top left corner of the first cell.
    QPointF origin;
    double cellSize = 1;

    static GridFrame fitting(Grid grid, QSizeF room);

    QRectF rectOf(GridCell cell) const {
        return {origin + QPointF(cell.x, cell.y) * cellSize, QSizeF(cellSize, cellSize)};
    }
    /// The cell under a point, which may be off the grid.
    GridCell cellAt(QPointF point) const;
    bool showsNames() const;
    /// Empty for a member that has no cell on the grid.
    QRectF tokenRect(const WorldLook& look, int member) const;
};

/// Draws a grid and its agents.
class GridPainter {
public:
    GridPainter(QPainter& painter, const WorldLook& look, GridFrame frame, QRectF area)
        : m_painter(painter), m_look(look), m_frame(frame), m_area(area) {}

    void paintWorld();
    /// Draws a ring around an agent, and a name tag if the cells are too small for names.
    void paintSelection(int member);
    /// Where an agent that is being dragged would land.
    void paintLanding(int member, GridCell cell);

private:
    void paintCells();
    void paintToken(const Census::Member& member, const QRectF& rect);
    void paintName(int member);

    QPainter& m_painter;
    const WorldLook& m_look;
    GridFrame m_frame;
    QRectF m_area;
};

} // namespace statewick
