#include "editor/canvas/canvas_corners.h"

#include "editor/gestures/workbench.h"
#include "editor/painting/breadcrumbs.h"
#include "editor/painting/minimap.h"
#include "editor/painting/painting.h"
#include "editor/painting/routing_bar.h"
#include "editor/widgets/qt_strings.h"

#include <QEvent>

#include <algorithm>

namespace statewick {
namespace {

constexpr int cornerInset = 10;
constexpr std::chrono::milliseconds minimapRestTime(300);

} // namespace

// They are children of the viewport, because Qt paints all of it afresh for each step of a pan if a sibling
// lies over it.
CanvasCorners::CanvasCorners(Workbench& bench)
    : m_bench(bench), m_breadcrumbs(new Breadcrumbs(*bench.view.viewport())),
      m_minimap(new Minimap(bench.view, bench.scene)),
      m_routingBar(new RoutingBar(*bench.view.viewport(), bench.live)) {
    m_minimap->hide();
    m_minimap->installEventFilter(this);
    m_rest.setSingleShot(true);
    m_rest.setInterval(minimapRestTime);
    connect(&m_rest, &QTimer::timeout, this, [this] { placeMinimap(true); });
    connect(&bench.live, &LiveDrawing::redrawn, this, &CanvasCorners::showDrawing);
    connect(m_breadcrumbs, &Breadcrumbs::pageChosen, &bench, &Workbench::openPage);
    connect(m_breadcrumbs, &Breadcrumbs::fileWanted, &bench, &Workbench::fileWanted);
    connect(m_minimap, &Minimap::viewMoved, this, &CanvasCorners::viewMoved);
    connect(&bench, &Workbench::minimapToggled, this, [this] {
        m_wantsMinimap = m_minimap->isHidden();
        placeMinimap(true);
    });
}

void CanvasCorners::showDrawing() {
    m_breadcrumbs->showPathTo(m_bench.index(), m_bench.drawing().page,
                              toQString(m_bench.live.includedFile()));
    m_minimap->forgetPicture();
    arrange();
}

void CanvasCorners::arrange() {
    m_breadcrumbs->move(cornerInset, cornerInset);
    m_routingBar->move(cornerInset, m_bench.view.height() - cornerInset - m_routingBar->sizeHint().height());
    placeMinimap(m_minimap->isHidden() && !m_rest.isActive());
}

QList<QRect> CanvasCorners::placesOfBars() const {
    QList<QRect> places;
    for (const QWidget* bar : std::initializer_list<QWidget*>{m_breadcrumbs, m_routingBar}) {
        if (!bar->isHidden()) {
            places.append(bar->geometry());
        }
    }
    return places;
}

QRect CanvasCorners::minimapPlaceIn(Qt::Corner corner) const {
    const QSize furthest = m_bench.view.size() - m_minimap->size() - QSize(cornerInset, cornerInset);
    const bool isLeft = corner == Qt::TopLeftCorner || corner == Qt::BottomLeftCorner;
    const bool isTop = corner == Qt::TopLeftCorner || corner == Qt::TopRightCorner;
    return {QPoint(isLeft ? cornerInset : furthest.width(), isTop ? cornerInset : furthest.height()),
            m_minimap->size()};
}

CanvasCorners::Covered CanvasCorners::coveredBy(const QRect& place) const {
    const Drawing& drawing = m_bench.drawing();
    const Rect area = toRect(m_bench.view.viewportTransform().inverted().mapRect(QRectF(place)));
    const auto isUnder = [&area](const auto& shape) { return shape.box.overlaps(area); };
    // The inside of a container is room like any other.
    const auto states = std::ranges::count_if(drawing.statesIn(area), [&](StateIndex index) {
        const StateShape& state = drawing.states[index];
        return !state.isContainer ||
               Rect::at(state.box.corner(), {state.box.width(), state.header.height}).overlaps(area);
    });
    auto others = std::ranges::count_if(drawing.notes, isUnder);
    for (const int transition : drawing.transitionsIn(area)) {
        others += std::ranges::count_if(drawing.transitions[transition].labels, isUnder) +
                  std::ranges::count_if(drawing.transitions[transition].pills, isUnder);
    }
    return {static_cast<int>(states), static_cast<int>(others)};
}

Qt::Corner CanvasCorners::freestCorner() const {
    const QList<QRect> bars = placesOfBars();
    // Of equals the first is taken, so it stays where it is.
    const std::array corners{m_minimapCorner, Qt::BottomRightCorner, Qt::TopRightCorner, Qt::BottomLeftCorner,
                             Qt::TopLeftCorner};
    return std::ranges::min(corners, {}, [&](Qt::Corner corner) {
        const QRect place = minimapPlaceIn(corner);
        return std::pair(std::ranges::any_of(bars, [&](const QRect& bar) { return bar.intersects(place); }),
                         coveredBy(place));
    });
}

void CanvasCorners::placeMinimap(bool isAtRest) {
    const bool isInUse = m_minimap->isVisible() && m_minimap->underMouse();
    const bool isAskedFor = m_wantsMinimap.value_or(false);
    bool isShown = m_wantsMinimap.value_or(isInUse || m_minimap->isUseful());
    if (isShown && !isInUse) {
        m_minimapCorner = isAtRest ? freestCorner() : m_minimapCorner;
        const bool isFree = coveredBy(minimapPlaceIn(m_minimapCorner)) == Covered();
        isShown = isAskedFor || (isFree && (isAtRest || !m_minimap->isHidden()));
        if (!isAtRest && (!isShown || !isFree)) {
            m_rest.start();
        }
    }
    m_minimap->move(minimapPlaceIn(m_minimapCorner).topLeft());
    m_minimap->setVisible(isShown);
    m_minimap->update();
    // One that shows by itself is gone once the chart is fitted.
    m_bench.camera.setCovers(isAskedFor ? placesOfBars() << m_minimap->geometry() : placesOfBars());
}

bool CanvasCorners::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Leave) {
        m_rest.start();
    }
    return QObject::eventFilter(watched, event);
}

} // namespace statewick
