#include "editor/gestures/resize_gesture.h"

#include "core/layout/layout_edits.h"
#include "core/layout/resize_edits.h"
#include "editor/canvas/painting.h"

#include <algorithm>

namespace statewick {

ResizeGesture::ResizeGesture(Workbench& bench, const Pointer& start, Grip grip)
    : m_bench(bench), m_grip(std::move(grip)), m_start(toPoint(start.inScene)),
      m_before(drawnBox(bench.index(), bench.drawing(), m_grip.element.id).value_or(Rect())),
      m_least(leastSizeOf(bench.index(), bench.drawing(), m_grip.element.id)), m_box(m_before) {}

void ResizeGesture::update(const Pointer& pointer) {
    const Rect pulled = m_before.moved(toPoint(pointer.inScene) - m_start);
    if (m_grip.sides.testFlag(Qt::LeftEdge)) {
        m_box.left = std::min(pulled.left, m_before.right - m_least.width);
    } else if (m_grip.sides.testFlag(Qt::RightEdge)) {
        m_box.right = std::max(pulled.right, m_before.left + m_least.width);
    }
    if (m_grip.sides.testFlag(Qt::TopEdge)) {
        m_box.top = std::min(pulled.top, m_before.bottom - m_least.height);
    } else if (m_grip.sides.testFlag(Qt::BottomEdge)) {
        m_box.bottom = std::max(pulled.bottom, m_before.top + m_least.height);
    }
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
