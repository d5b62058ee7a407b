#include "editor/canvas/canvas.h"

#include "editor/canvas/canvas_corners.h"
#include "editor/canvas/pointer_input.h"
#include "editor/commands/canvas_keys.h"
#include "editor/commands/context_menu.h"
#include "editor/commands/folding.h"
#include "editor/gestures/edit_commands.h"
#include "editor/gestures/selection.h"
#include "editor/painting/backdrop.h"
#include "editor/painting/chart_painter.h"
#include "editor/painting/painting.h"
#include "editor/widgets/qt_strings.h"

#include <QKeyEvent>
#include <QToolTip>

#include <cmath>

namespace statewick {
namespace {

/// How far past the chart the view can be panned.
constexpr int panningRoom = 200'000;
constexpr int pulseMilliseconds = 650;
constexpr int mostSeparateAreas = 10;
constexpr double zoomPerNotch = 1.15;

} // namespace

Canvas::Canvas(ChartDocument& document)
    : m_document(document), m_scene(new ChartScene(this)),
      m_bench(std::make_unique<Workbench>(document, *m_scene, *this)),
      m_pointer(std::make_unique<PointerInput>(*m_bench)),
      m_corners(std::make_unique<CanvasCorners>(*m_bench)) {
    setScene(m_scene);
    setInteractive(false);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTransformationAnchor(NoAnchor);
    setAcceptDrops(false);
    setAccessibleName(tr("Canvas"));
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);

    m_pulse.setStartValue(1.0);
    m_pulse.setEndValue(0.0);
    m_pulse.setDuration(pulseMilliseconds);
    connect(&m_pulse, &QVariantAnimation::valueChanged, this,
            [this](const QVariant& value) { m_scene->emphasise(&Emphasis::pulse, value.toDouble()); });
    connect(&document, &ChartDocument::changed, this, [this](const ChartDiff& diff) {
        showChart();
        // A state may have collapsed, also by an undo.
        if (!diff.changesLogic) {
            m_bench->deselectHidden();
        }
    });
    connect(&document, &ChartDocument::selectionChanged, this, &Canvas::showSelection);
    connect(m_bench.get(), &Workbench::transitionClicked, this, &Canvas::transitionClicked);
    connect(m_bench.get(), &Workbench::fitWanted, this, &Canvas::fitAll);
    connect(&m_bench->live, &LiveDrawing::redrawn, this, &Canvas::makeRoomForDrawing);
    connect(&m_bench->live, &LiveDrawing::pageChanged, this, &Canvas::fitAll);
    connect(m_corners.get(), &CanvasCorners::viewMoved, this, [this] { m_staysFitted = false; });
    setSceneRect(toQt(Rect().grown(panningRoom)));
    showChart();
    showSelection();
    announceSelection(*m_bench);
}

Canvas::~Canvas() = default;

void Canvas::showChart() {
    m_pointer->cancel();
    m_bench->textEntry.abandon();
    m_bench->live.redraw();
}

void Canvas::makeRoomForDrawing() {
    const Rect& bounds = m_scene->drawing().bounds;
    if (!sceneRect().contains(toQt(bounds.grown(panningRoom / 2)))) {
        setSceneRect(toQt(bounds.grown(panningRoom)));
    }
}

void Canvas::showSelection() {
    m_scene->emphasise(&Emphasis::selected, m_bench->selectedIds());
}

void Canvas::fitAll() {
    m_bench->textEntry.finish();
    m_bench->camera.frame(toQt(m_scene->drawing().bounds));
    m_staysFitted = true;
    m_corners->arrange();
}

void Canvas::zoomBy(double factor) {
    zoomAt(factor, viewport()->rect().center());
}

void Canvas::zoomAt(double factor, QPointF anchor) {
    m_staysFitted = false;
    m_bench->textEntry.finish();
    m_scene->setSketch({});
    m_bench->camera.zoomAt(factor, anchor);
    m_corners->arrange();
}

void Canvas::revealSelection() {
    if (const std::vector<Element>& selection = m_bench->document.selection(); !selection.empty()) {
        reveal(selection.front());
    }
}

void Canvas::reveal(const Element& element) {
    openPageOf(*m_bench, element.id);
    if (const QRectF box = m_scene->boxOf(element.id); !box.isNull()) {
        const QTransform before = viewportTransform();
        m_bench->camera.reveal(box);
        m_staysFitted = m_staysFitted && viewportTransform() == before;
    }
}

void Canvas::frameSelection() {
    QRectF area;
    for (const Id& id : m_bench->selectedIds()) {
        area |= m_scene->extentOf(id);
    }
    m_staysFitted = false;
    m_bench->camera.frame(area.isNull() ? toQt(m_scene->drawing().bounds) : area);
}

void Canvas::deleteSelection() {
    deleteSelected(*m_bench);
}

void Canvas::editSelection() {
    editSelected(*m_bench);
}

void Canvas::selectAll() {
    selectEverything(*m_bench);
}

void Canvas::setBadges(Badges badges) {
    m_scene->emphasise(&Emphasis::badges, std::move(badges));
}

void Canvas::setDebugMarks(DebugMarks marks) {
    m_scene->emphasise(&Emphasis::marks, std::move(marks));
}

void Canvas::setRunOverlay(std::optional<RunOverlay> overlay) {
    const std::optional<RunOverlay>& shown = m_scene->emphasis().run;
    const bool pulses = overlay && !overlay->taken.empty() && (!shown || shown->serial != overlay->serial);
    if (overlay && !overlay->allowsEditing && m_bench->canEdit()) {
        m_pointer->cancel();
        m_bench->textEntry.finish();
    }
    m_scene->emphasise(&Emphasis::run, std::move(overlay));
    if (pulses) {
        m_pulse.stop();
        m_pulse.start();
    }
}

bool Canvas::event(QEvent* event) {
    // Esc ends a gesture before it can be anyone's shortcut.
    if (event->type() == QEvent::ShortcutOverride && m_pointer->isBusy() &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return QGraphicsView::event(event);
}

bool Canvas::viewportEvent(QEvent* event) {
    // A click that only plays the machine leaves the chart fitted.
    const bool isDrag = event->type() == QEvent::MouseMove && m_pointer->isBusy();
    if (isDrag || (event->type() == QEvent::MouseButtonPress && m_bench->canEdit())) {
        m_staysFitted = false;
    }
    if (pressesFoldButton(*event) || m_pointer->handle(*event)) {
        event->accept();
    } else if (event->type() == QEvent::Wheel) {
        turnWheel(*static_cast<QWheelEvent*>(event));
    } else if (event->type() == QEvent::ToolTip) {
        showToolTip(*static_cast<QHelpEvent*>(event));
    } else if (const auto* pinch = dynamic_cast<QNativeGestureEvent*>(event);
               pinch && pinch->gestureType() == Qt::ZoomNativeGesture) {
        zoomAt(1 + pinch->value(), pinch->position());
    } else {
        return QGraphicsView::viewportEvent(event);
    }
    return true;
}

bool Canvas::pressesFoldButton(const QEvent& event) {
    if (event.type() != QEvent::MouseButtonPress && event.type() != QEvent::MouseButtonDblClick) {
        return false;
    }
    const auto& press = static_cast<const QMouseEvent&>(event);
    const bool isPlain = press.buttons() == Qt::LeftButton && press.modifiers() == Qt::NoModifier;
    const Id state = isPlain ? m_bench->foldButtonAt(mapToScene(press.pos())) : Id();
    if (!state.empty() && event.type() == QEvent::MouseButtonPress) {
        m_bench->textEntry.finish();
        toggleFold(*m_bench, state);
    }
    return !state.empty();
}

void Canvas::turnWheel(const QWheelEvent& event) {
    // Only a touchpad reports phases, and there two fingers mean panning.
    if (event.phase() != Qt::NoScrollPhase && !event.modifiers().testFlag(Qt::ControlModifier)) {
        m_staysFitted = false;
        m_bench->camera.panBy(event.pixelDelta());
        return;
    }
    const double notches = 1.0 * event.angleDelta().y() / int{QWheelEvent::DefaultDeltasPerStep};
    zoomAt(std::pow(zoomPerNotch, notches), event.position());
}

void Canvas::showToolTip(const QHelpEvent& event) {
    QToolTip::showText(event.globalPos(), plainToolTip(m_bench->toolTipAt(mapToScene(event.pos()))),
                       viewport());
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(handleKey(*event));
}

bool Canvas::handleKey(const QKeyEvent& event) {
    const int key = event.key();
    if (key == Qt::Key_Escape && m_pointer->isBusy()) {
        m_pointer->cancel();
    } else if (m_pointer->isBusy()) {
        return true;
    } else if (key == Qt::Key_Space) {
        m_pointer->setSpaceHeld(true);
    } else if (key == Qt::Key_A && event.modifiers() == Qt::NoModifier) {
        fitAll();
    } else if (key == Qt::Key_F && event.modifiers() == Qt::NoModifier) {
        frameSelection();
    } else {
        return runKeyCommand(*m_bench, event);
    }
    return true;
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        m_pointer->setSpaceHeld(false);
    }
    event->ignore();
}

void Canvas::focusOutEvent(QFocusEvent* event) {
    m_pointer->setSpaceHeld(false);
    m_pointer->cancel();
    QGraphicsView::focusOutEvent(event);
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    // The right button also pans, so its menu opens on release.
    if (event->reason() != QContextMenuEvent::Mouse) {
        const std::vector<Element>& selection = m_document.selection();
        const Id id = selection.empty() ? Id() : selection.front().id;
        const Hit::Part part = m_scene->transitionShape(id) ? Hit::Part::Label : Hit::Part::Card;
        showContextMenu(*m_bench, id.empty() ? Hit() : Hit{part, id},
                        id.empty() ? mapToScene(viewport()->rect().center()) : m_scene->boxOf(id).center());
    }
}

void Canvas::showEvent(QShowEvent* event) {
    QGraphicsView::showEvent(event);
    if (m_staysFitted) {
        fitAll();
    }
}

void Canvas::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    const bool wantsFitting = m_bench->camera.followResize(toQt(m_scene->drawing().bounds), m_staysFitted);
    m_corners->arrange();
    if (wantsFitting) {
        fitAll();
    }
}

void Canvas::paintEvent(QPaintEvent* event) {
    m_exposed = event->region().rectCount() <= mostSeparateAreas ? event->region() : event->rect();
    QGraphicsView::paintEvent(event);
}

void Canvas::drawBackground(QPainter* painter, const QRectF& /*around*/) {
    // A pan uncovers strips along two sides, and the rectangle around those is the whole view.
    const Detail detail = detailOfView(m_scene->drawing(), m_bench->camera.zoom(), viewport()->size());
    const QTransform toViewport = painter->worldTransform();
    for (const QRect& exposed : m_exposed) {
        painter->save();
        painter->resetTransform();
        painter->setClipRect(exposed);
        painter->setWorldTransform(toViewport);
        const QRectF area = toViewport.inverted().mapRect(QRectF(exposed.adjusted(-2, -2, 2, 2)));
        paintBackdrop(*painter, area);
        paintChart(*painter, m_scene->shown(), m_scene->looks(), toRect(area), detail);
        painter->restore();
    }
    if (m_scene->isEmpty()) {
        paintFirstSteps(*painter, viewport()->rect());
    }
}

void Canvas::scrollContentsBy(int right, int down) {
    QGraphicsView::scrollContentsBy(right, down);
    m_corners->arrange();
    // The words on an empty canvas stay in the middle.
    if (m_scene->isEmpty()) {
        viewport()->update();
    }
}

} // namespace statewick
