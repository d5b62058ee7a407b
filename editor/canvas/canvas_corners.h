#pragma once

#include <QObject>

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

private:
    void showDrawing();

    Workbench& m_bench;
    Breadcrumbs* m_breadcrumbs;
    Minimap* m_minimap;
    RoutingBar* m_routingBar;
    /// Until the user says, the minimap shows while some of the page is out of view.
    std::optional<bool> m_wantsMinimap;
};

} // namespace statewick
