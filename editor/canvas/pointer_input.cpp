#include "editor/canvas/pointer_input.h"

#include "core/drawing/edits/layout_edits.h"
#include "editor/commands/context_menu.h"
#include "editor/commands/folding.h"
#include "editor/gestures/bend_gesture.h"
#include "editor/gestures/connect_gesture.h"
#include "editor/gestures/creation.h"
#include "editor/gestures/marquee_gesture.h"
#include "editor/gestures/move_gesture.h"
#include "editor/gestures/note_field.h"
#include "editor/gestures/pan_gesture.h"
#include "editor/gestures/reroute_gesture.h"
#include "editor/gestures/resize_gesture.h"
#include "editor/gestures/selection.h"
#include "editor/gestures/typing.h"
#include "editor/painting/painting.h"

#include <QMouseEvent>

namespace statewick {
namespace {

/// In screen pixels. A hand that moves less than this was clicking.
constexpr int shortestDrag = 5;

GripMark markOf(const Grip& grip) {
    if (grip.kind == Grip::Kind::Border) {
        return {grip.centre, GripMark::Look::Square};
    }
    return {grip.centre, grip.kind == Grip::Kind::End ? GripMark::Look::Ring : GripMark::Look::Dot};
}

/// A grip is part of its element, whatever lies under it.
Hit hitOn(const Grip& grip) {
    if (grip.kind != Grip::Kind::Border) {
        return {Hit::Part::Line, grip.element.id};
    }
    return {grip.element.kind == Element::Kind::Note ? Hit::Part::Note : Hit::Part::Card, grip.element.id};
}

/// Where a double click opens a page. On a card that can be edited, the title is for renaming.
bool isDoorToPage(const Workbench& bench, const Hit& hit, Point point) {
    if (hit.part != Hit::Part::Card) {
        return false;
    }
    const State& state = *bench.index().findState(hit.id);
    if (!bench.canEdit()) {
        return hasPage(state);
    }
    return !state.includedChart.empty() && !bench.scene.stateShape(hit.id)->title().contains(point);
}

} // namespace

PointerInput::PointerInput(Workbench& bench)
    : m_bench(bench), m_scroller(bench, [this](const Pointer& pointer) { m_gesture->update(pointer); }) {}

bool PointerInput::handle(const QEvent& event) {
    const auto* mouse = dynamic_cast<const QMouseEvent*>(&event);
    if (event.type() == QEvent::Leave && !m_press) {
        clearFeedback();
    }
    if (event.type() == QEvent::Paint && !m_gesture) {
        // Whatever moves the grips repaints the view: an edit, a selection, a zoom or a run.
        showGrips();
    }
    if (!mouse) {
        return false;
    }
    if (event.type() == QEvent::MouseButtonPress) {
        press(*mouse);
    } else if (event.type() == QEvent::MouseButtonRelease) {
        release(*mouse);
    } else if (event.type() == QEvent::MouseButtonDblClick) {
        doubleClick(*mouse);
    } else {
        move(pointerOf(*mouse));
    }
    return true;
}

void PointerInput::setSpaceHeld(bool isHeld) {
    m_isSpaceHeld = isHeld;
    if (!m_gesture) {
        m_bench.view.viewport()->setCursor(isHeld ? Qt::OpenHandCursor : Qt::ArrowCursor);
    }
}

Pointer PointerInput::pointerOf(const QMouseEvent& event) const {
    return {event.pos(), m_bench.view.mapToScene(event.pos()), event.modifiers()};
}

void PointerInput::press(const QMouseEvent& event) {
    if (m_press && m_press->button != event.button()) {
        cancel();
        return;
    }
    cancel();
    m_bench.textEntry.finish();
    const Pointer pointer = pointerOf(event);
    const bool selects = pointer.modifiers & (Qt::ShiftModifier | Qt::ControlModifier);
    const std::optional<Grip> grip = selects ? std::nullopt : gripAt(m_bench, pointer.inScene);
    m_press = {pointer, event.button(), grip ? hitOn(*grip) : m_bench.hitAt(pointer.inScene), grip};
}

void PointerInput::move(const Pointer& pointer) {
    if (!m_press) {
        hover(pointer);
        return;
    }
    if (!m_gesture && (pointer.inViewport - m_press->pointer.inViewport).manhattanLength() >= shortestDrag) {
        const Press press = *m_press;
        clearFeedback();
        m_gesture = gestureFor(press);
        m_bench.view.viewport()->setCursor(m_gesture->cursor());
    }
    if (m_gesture) {
        m_gesture->update(pointer);
    }
    if (m_gesture && m_gesture->scrollsAtEdge()) {
        m_scroller.follow(pointer);
    }
}

void PointerInput::release(const QMouseEvent& event) {
    if (!m_press || m_press->button != event.button()) {
        return;
    }
    const Press press = *m_press;
    m_press.reset();
    m_scroller.stop();
    if (const std::unique_ptr<Gesture> gesture = std::move(m_gesture)) {
        gesture->update(pointerOf(event));
        clearFeedback();
        gesture->commit();
    } else {
        click(press);
        hover(press.pointer);
    }
}

void PointerInput::cancel() {
    m_press.reset();
    if (const std::unique_ptr<Gesture> gesture = std::move(m_gesture)) {
        gesture->cancel();
        m_scroller.scrollBack();
    }
    clearFeedback();
}

void PointerInput::clearFeedback() {
    m_bench.scene.setSketch({});
    m_bench.scene.setTarget({});
    m_bench.scene.setHovered({});
    m_bench.view.viewport()->setCursor(m_isSpaceHeld ? Qt::OpenHandCursor : Qt::ArrowCursor);
}

void PointerInput::showGrips() {
    Sketch sketch = m_bench.scene.sketch();
    sketch.grips.clear();
    for (const Grip& grip : shownGrips(m_bench)) {
        sketch.grips.push_back(markOf(grip));
    }
    sketch.pixel = m_bench.camera.pixel();
    m_bench.scene.setSketch(std::move(sketch));
}

std::unique_ptr<Gesture> PointerInput::gestureFor(const Grip& grip, const Pointer& start) {
    if (grip.kind == Grip::Kind::End) {
        return std::make_unique<RerouteGesture>(m_bench, grip.line);
    }
    if (grip.kind == Grip::Kind::Bend) {
        return std::make_unique<BendGesture>(m_bench, grip);
    }
    return std::make_unique<ResizeGesture>(m_bench, start, grip);
}

std::unique_ptr<Gesture> PointerInput::gestureFor(const Press& press) {
    Hit hit = press.hit;
    const Qt::KeyboardModifiers modifiers = press.pointer.modifiers;
    const bool isOnNothing = hit.part == Hit::Part::Nothing ||
                             (hit.part == Hit::Part::Inside && modifiers.testFlag(Qt::ControlModifier));
    if (press.button != Qt::LeftButton || m_isSpaceHeld || (!m_bench.canEdit() && !isOnNothing)) {
        return std::make_unique<PanGesture>(m_bench, press.pointer);
    }
    if (isOnNothing) {
        return std::make_unique<MarqueeGesture>(m_bench, press.pointer);
    }
    if (press.grip) {
        return gestureFor(*press.grip, press.pointer);
    }
    const Point at = toPoint(press.pointer.inScene);
    const TransitionShape* transition = m_bench.scene.transitionShape(hit.id);
    const bool mayBend =
        hit.part == Hit::Part::Line && hasOwnRoute(m_bench.drawing(), m_bench.index().positionOf(hit.id));
    if (const std::optional<BendInsertion> pull = mayBend ? bendInsertionAt(*transition, at) : std::nullopt) {
        m_bench.document.select({hit.element()});
        return std::make_unique<BendGesture>(m_bench, *pull);
    }
    if (transition && transition->isRows) {
        // A row is part of its card.
        const StateIndex card = stateAt(m_bench.index(), m_bench.drawing(), at);
        hit = {Hit::Part::Card, m_bench.drawing().states[card].id};
    }
    if (hit.part == Hit::Part::Handle || (hit.isState() && modifiers.testFlag(Qt::ShiftModifier))) {
        return std::make_unique<ConnectGesture>(m_bench, hit.id);
    }
    if (!m_bench.selectedIds().contains(hit.id)) {
        m_bench.document.select({hit.element()});
    }
    return std::make_unique<MoveGesture>(m_bench, press.pointer, hit);
}

void PointerInput::click(const Press& press) {
    const Hit& hit = press.hit;
    std::vector<Element> selection = m_bench.document.selection();
    if (press.button == Qt::RightButton) {
        if (!m_bench.selectedIds().contains(hit.id)) {
            m_bench.document.select({hit.element()});
        }
        showContextMenu(m_bench, hit, press.pointer.inScene);
    } else if (press.button != Qt::LeftButton || m_isSpaceHeld) {
        return;
    } else if (press.pointer.modifiers & (Qt::ShiftModifier | Qt::ControlModifier)) {
        std::erase_if(selection, [](const Element& element) { return element.id.empty(); });
        if (std::erase(selection, hit.element()) == 0) {
            selection.push_back(hit.element());
        }
        m_bench.document.select(std::move(selection));
    } else {
        m_bench.document.select({hit.element()});
        if (m_bench.isPlaying() && hit.isTransition()) {
            emit m_bench.transitionClicked(hit.id);
        }
    }
}

void PointerInput::doubleClick(const QMouseEvent& event) {
    const QPointF point = pointerOf(event).inScene;
    const Hit hit = m_bench.hitAt(point);
    const bool opensPage = isDoorToPage(m_bench, hit, toPoint(point));
    // Two quick clicks on an edge send its event twice, and two with Shift select twice.
    if ((m_bench.isPlaying() && !opensPage) || event.button() != Qt::LeftButton ||
        event.modifiers() != Qt::NoModifier || m_isSpaceHeld) {
        press(event);
        return;
    }
    cancel();
    if (opensPage) {
        m_bench.openPage(hit.id);
    } else if (!m_bench.canEdit()) {
        emit m_bench.document.refused(
            Workbench::tr("This page shows another chart. Press Edit to change it."));
    } else if (const std::optional<Grip> grip = gripAt(m_bench, point);
               grip && grip->kind == Grip::Kind::Bend) {
        BendGesture::remove(m_bench, *grip);
    } else if (hit.part == Hit::Part::Nothing || hit.part == Hit::Part::Inside) {
        createState(m_bench, hit.id.empty() ? pageId(m_bench) : hit.id, toPoint(point));
    } else if (hit.part == Hit::Part::Note) {
        typeNote(m_bench, hit.id);
    } else if (hit.isState()) {
        typeName(m_bench, hit.id);
    } else {
        typeLabel(m_bench, hit.id, {}, toPoint(point));
    }
}

void PointerInput::hover(const Pointer& pointer) {
    const std::optional<Grip> grip = gripAt(m_bench, pointer.inScene);
    const Hit hit = grip ? hitOn(*grip) : m_bench.hitAt(pointer.inScene);
    Sketch sketch{.grips = m_bench.scene.sketch().grips, .pixel = m_bench.camera.pixel()};
    if (hit.isState() && m_bench.canEdit()) {
        sketch.handle = m_bench.scene.handleOf(hit.id);
    }
    m_bench.scene.setSketch(std::move(sketch));
    m_bench.scene.setHovered(hit.part == Hit::Part::Inside ? Id() : hit.id);
    Qt::CursorShape cursor = Qt::ArrowCursor;
    if (m_isSpaceHeld) {
        cursor = Qt::OpenHandCursor;
    } else if (grip) {
        cursor = grip->cursor();
    } else if (hit.part == Hit::Part::Handle) {
        cursor = Qt::CrossCursor;
    } else if (hit.isTransition() && m_bench.isPlaying()) {
        cursor = Qt::PointingHandCursor;
    }
    m_bench.view.viewport()->setCursor(cursor);
}

} // namespace statewick
