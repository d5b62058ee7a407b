#include "editor/gestures/resize_gesture.h"

#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/edits/resize_edits.h"
#include "editor/gestures/snapping.h"
#include "editor/painting/painting.h"

#include <algorithm>

namespace statewick {

ResizeGesture::ResizeGesture(Workbench& bench, const Pointer& start, Grip grip)
    : m_bench(bench), m_grip(std::move(grip)), m_start(toPoint(start.inScene)),
      m_before(drawnBox(bench.index(), bench.drawing(), m_grip.element.id).value_or(Rect())),
      m_innermost(innermostSides(bench.index(), bench.drawing(), m_grip.element.id)),
      m_neighbours(boxesIn(bench.index(), bench.drawing(), holderOf(bench.index(), m_grip.element.id),
                           {m_grip.element.id})),
      m_box(m_before) {}

Rect ResizeGesture::pulledBy(Point shift) const {
    const Rect pulled = m_before.moved(shift);
    Rect box = m_before;
    if (m_grip.sides.testFlag(Qt::LeftEdge)) {
        box.left = std::min(pulled.left, m_innermost.left);
    } else if (m_grip.sides.testFlag(Qt::RightEdge)) {
        box.right = std::max(pulled.right, m_innermost.right);
    }
    if (m_grip.sides.testFlag(Qt::TopEdge)) {
        box.top = std::min(pulled.top, m_innermost.top);
    } else if (m_grip.sides.testFlag(Qt::BottomEdge)) {
        box.bottom = std::max(pulled.bottom, m_innermost.bottom);
    }
    return box;
}

void ResizeGesture::update(const Pointer& pointer) {
    const Point shift = toPoint(pointer.inScene) - m_start;
    Snap snap =
        pointer.isFree() ? Snap() : snapToNeighbours(m_bench, pulledBy(shift), m_neighbours, m_grip.sides);
    m_box = pulledBy(shift + snap.shift);
    Sketch sketch = m_bench.scene.sketch();
    sketch.guides = std::move(snap.guides);
    sketch.pixel = m_bench.camera.pixel();
    m_bench.scene.setSketch(std::move(sketch));
    Placements layout = m_bench.document.chart().layout;
    resizeWithin(layout, m_bench.index(), m_bench.drawing(), m_grip.element.id, m_box);
    m_bench.preview(layout, {m_grip.element.id});
}

void ResizeGesture::commit() {
    m_bench.endPreview();
    if (m_box != m_before) {
        m_bench.document.apply(tr("Resize"),
                               withResized(m_bench.index(), m_bench.drawing(), m_grip.element.id, m_box));
    }
}

} // namespace statewick
