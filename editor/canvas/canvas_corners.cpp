#include "editor/canvas/canvas_corners.h"

#include "editor/gestures/workbench.h"
#include "editor/painting/breadcrumbs.h"
#include "editor/painting/minimap.h"
#include "editor/painting/routing_bar.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {

// They are children of the viewport, because Qt paints all of it afresh for each step of a pan if a sibling
// lies over it.
CanvasCorners::CanvasCorners(Workbench& bench)
    : m_bench(bench), m_breadcrumbs(new Breadcrumbs(*bench.view.viewport())),
      m_minimap(new Minimap(bench.view, bench.scene)),
      m_routingBar(new RoutingBar(*bench.view.viewport(), bench.live)) {
    m_minimap->hide();
    connect(&bench.live, &LiveDrawing::redrawn, this, &CanvasCorners::showDrawing);
    connect(m_breadcrumbs, &Breadcrumbs::pageChosen, &bench, &Workbench::openPage);
    connect(m_breadcrumbs, &Breadcrumbs::fileWanted, &bench, &Workbench::fileWanted);
    connect(m_minimap, &Minimap::viewMoved, this, &CanvasCorners::viewMoved);
    connect(&bench, &Workbench::minimapToggled, this, [this] {
        m_wantsMinimap = m_minimap->isHidden();
        arrange();
    });
}

void CanvasCorners::showDrawing() {
    m_breadcrumbs->showPathTo(m_bench.index(), m_bench.drawing().page,
                              toQString(m_bench.live.includedFile()));
    m_minimap->forgetPicture();
    arrange();
}

void CanvasCorners::arrange() {
    constexpr int inset = 10;
    const QRect room = m_bench.view.rect().adjusted(inset, inset, -inset, -inset);
    m_breadcrumbs->move(room.topLeft());
    m_routingBar->move(room.left(), room.bottom() - m_routingBar->sizeHint().height());
    m_minimap->move(room.right() - m_minimap->width(), room.bottom() - m_minimap->height());
    const bool isInUse = m_minimap->isVisible() && m_minimap->underMouse();
    m_minimap->setVisible(m_wantsMinimap.value_or(isInUse || m_minimap->isUseful()));
    m_minimap->update();
}

} // namespace statewick
