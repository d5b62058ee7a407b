#pragma once

#include <QRect>
#include <QTimer>

#include <optional>

namespace statewick {

class Breadcrumbs;
class Minimap;
class RoutingBar;
class Workbench;

/// What floats in the corners of a canvas: the breadcrumbs, the minimap and the progress of routing.
class CanvasCorners : public QObject {
    Q_OBJECT

public:
    explicit CanvasCorners(Workbench& bench);

    /// Puts the widgets back in their corners after the view has moved, zoomed or changed size.
    void arrange();

signals:
    void viewMoved();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// How many states, and then how many labels and notes, lie under a place in the viewport.
    using Covered = std::pair<int, int>;

    void showDrawing();
    QList<QRect> placesOfBars() const;
    QRect minimapPlaceIn(Qt::Corner corner) const;
    Covered coveredBy(const QRect& place) const;
    Qt::Corner freestCorner() const;
    /// Unless `isAtRest`, the minimap may get out of the way, but does not turn up in another corner.
    void placeMinimap(bool isAtRest);

    Workbench& m_bench;
    Breadcrumbs* m_breadcrumbs;
    Minimap* m_minimap;
    RoutingBar* m_routingBar;
    /// Until the user says, the minimap shows while some of the page is out of view and a corner is free.
    std::optional<bool> m_wantsMinimap;
    Qt::Corner m_minimapCorner = Qt::BottomRightCorner;
    /// Runs from the last move of the view that left something in the minimap's corner.
    QTimer m_rest;
};

} // namespace statewick
