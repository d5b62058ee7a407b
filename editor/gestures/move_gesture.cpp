#include "editor/gestures/move_gesture.h"

#include "core/layout/layout_edits.h"
#include "core/runtime/bounds.h"
#include "editor/canvas/painting.h"

namespace statewick {

MoveGesture::MoveGesture(Workbench& bench, const Pointer& start, const Hit& grabbed)
    : m_bench(bench), m_start(toPoint(start.inScene)), m_drag{bench.drawing(), bench.selectedIds()} {
    const StateIndex pressed = stateAt(bench.index(), bench.drawing(), m_start);
    for (const StateIndex state : outermostStates(bench.index(), m_drag.moved)) {
        if (bench.index().tree().isAtOrInside(grabbed.isState() ? bench.index().indexOf(grabbed.id) : pressed,
                                              state)) {
            m_grabbed = state;
        }
    }
}

/// A state that is nearly in line with a sibling goes exactly in line, so that their edge is straight.
Point MoveGesture::alignedShift(Point shift) const {
    if (m_grabbed == noState) {
        return shift;
    }
    const StateTree& tree = m_bench.index().tree();
    const Point centre = m_drag.before.states[m_grabbed].box.centre() + shift;
    const int reach = qRound(5 * m_bench.camera.pixel());
    Point nearest{reach, reach};
    for (const StateIndex sibling : tree.children(tree.parent(m_grabbed))) {
        const StateShape& other = m_drag.before.states[sibling];
        const Point apart = other.box.centre() - centre;
        if (!m_drag.moved.contains(other.id)) {
            nearest.x = std::abs(apart.x) < std::abs(nearest.x) ? apart.x : nearest.x;
            nearest.y = std::abs(apart.y) < std::abs(nearest.y) ? apart.y : nearest.y;
        }
    }
    return shift + Point{nearest.x == reach ? 0 : nearest.x, nearest.y == reach ? 0 : nearest.y};
}

std::optional<StateIndex> MoveGesture::newParentAt(Point point) const {
    if (m_grabbed == noState) {
        return std::nullopt;
    }
    const ChartIndex& index = m_bench.index();
    const StateIndex oldParent = index.tree().parent(m_grabbed);
    StateIndex parent = stateAt(index, m_drag.before, point, m_drag.moved);
    while (parent != rootState && parent != oldParent && !acceptsChildren(index.state(parent))) {
        parent = index.tree().parent(parent);
    }
    return parent == oldParent ? std::nullopt : std::optional(parent);
}

void MoveGesture::update(const Pointer& pointer) {
    // With Alt a state goes exactly where it is put, and its parent stretches to keep it.
    const bool isFree = pointer.modifiers.testFlag(Qt::AltModifier);
    const Point at = toPoint(pointer.inScene);
    m_shift = isFree ? at - m_start : alignedShift(at - m_start);
    m_newParent = isFree ? std::nullopt : newParentAt(at);
    m_bench.scene.setTarget(m_newParent ? m_drag.before.states[*m_newParent].id : Id());
    const ChartIndex moved(withMoved(m_bench.index(), m_drag.before, m_drag.moved, m_shift));
    Drawing preview = drawChart(moved, m_drag);
    // What is carried goes above whatever it passes.
    for (const StateIndex carried : outermostStates(moved, m_drag.moved)) {
        for (StateIndex state = carried; state < moved.tree().end(carried); ++state) {
            preview.states[state].depth += bounds::nesting;
        }
    }
    m_bench.scene.preview(preview);
}

void MoveGesture::commit() {
    m_bench.scene.endPreview();
    if (m_shift != Point() || m_newParent) {
        m_bench.document.tryApply(
            m_newParent ? tr("Change parent") : tr("Move"),
            withDropped(m_bench.index(), m_drag.before, m_drag.moved, m_shift, m_newParent));
    }
}

void MoveGesture::cancel() {
    m_bench.scene.endPreview();
}

} // namespace statewick
