#include "editor/gestures/edge_scroller.h"

#include <algorithm>

namespace statewick {
namespace {

// In screen pixels.
constexpr int scrollingMargin = 24;
constexpr int longestScrollStep = 24;

/// A drag that only brushes the edge does not scroll.
constexpr int millisecondsBeforeScrolling = 250;
constexpr int millisecondsPerScrollStep = 16;

/// Faster the further the pointer is into the margin at either end of a length.
int scrollStepAt(int position, int length) {
    const int depth = position - std::max(std::min(position, length - scrollingMargin), scrollingMargin);
    return std::clamp(depth / 2, -longestScrollStep, longestScrollStep);
}

} // namespace

EdgeScroller::EdgeScroller(Workbench& bench, std::function<void(const Pointer&)> moved)
    : m_bench(bench), m_moved(std::move(moved)) {
    QObject::connect(&m_timer, &QTimer::timeout, &m_timer, [this] { step(); });
}

QPoint EdgeScroller::speed() const {
    const QSize room = m_bench.view.viewport()->size();
    return {scrollStepAt(m_pointer.inViewport.x(), room.width()),
            scrollStepAt(m_pointer.inViewport.y(), room.height())};
}

void EdgeScroller::follow(const Pointer& pointer) {
    m_pointer = pointer;
    if (speed().isNull()) {
        m_timer.stop();
    } else if (!m_timer.isActive()) {
        m_timer.start(millisecondsBeforeScrolling);
    }
}

void EdgeScroller::step() {
    m_timer.start(millisecondsPerScrollStep);
    m_bench.camera.panBy(-speed());
    m_scrolled += speed();
    m_pointer.inScene = m_bench.view.mapToScene(m_pointer.inViewport);
    m_moved(m_pointer);
}

void EdgeScroller::stop() {
    m_timer.stop();
    m_scrolled = {};
}

void EdgeScroller::scrollBack() {
    if (!m_scrolled.isNull()) {
        m_bench.camera.panBy(m_scrolled);
    }
    stop();
}

} // namespace statewick
