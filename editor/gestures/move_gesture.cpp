#include "editor/gestures/move_gesture.h"

#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/edits/note_edits.h"
#include "editor/painting/painting.h"

namespace statewick {

MoveGesture::MoveGesture(Workbench& bench, const Pointer& start, const Hit& grabbed)
    : m_bench(bench), m_start(toPoint(start.inScene)), m_moved(bench.selectedIds()) {
    const ChartIndex& index = bench.index();
    const StateIndex pressed =
        grabbed.isState() ? index.indexOf(grabbed.id) : stateAt(index, bench.drawing(), m_start);
    for (const auto& [id, box] : outermostBoxes(index, bench.drawing(), m_moved)) {
        const StateIndex state = index.indexOf(id);
        if (id == grabbed.id || (state != noState && index.tree().isAtOrInside(pressed, state))) {
            m_grabbed = id;
            m_grabbedBox = box;
        }
    }
}

/// What would hold the grabbed state or note, with the pointer here.
StateIndex MoveGesture::levelAt(Point point) const {
    const ChartIndex& index = m_bench.index();
    const Drawing& drawing = m_bench.drawing();
    if (!index.findState(m_grabbed)) {
        return containerAt(index, drawing, m_grabbedBox.centre() + point - m_start, m_moved);
    }
    const StateIndex oldParent = holderOf(index, m_grabbed);
    StateIndex parent = stateAt(index, drawing, point, m_moved);
    while (parent != drawing.page && parent != oldParent &&
           (!acceptsChildren(index.state(parent)) || drawing.states[parent].isCollapsed)) {
        parent = index.tree().parent(parent);
    }
    return parent;
}

Snap MoveGesture::snapIn(StateIndex level) {
    if (!m_neighboursByLevel.contains(level)) {
        m_neighboursByLevel[level] = boxesIn(m_bench.index(), m_bench.drawing(), level, m_moved);
    }
    return snapToNeighbours(m_bench, m_grabbedBox.moved(m_shift), m_neighboursByLevel[level]);
}

void MoveGesture::update(const Pointer& pointer) {
    const ChartIndex& index = m_bench.index();
    const Point at = toPoint(pointer.inScene);
    m_shift = at - m_start;
    m_keepsParents = pointer.isFree();
    m_newParent.reset();
    Id target;
    Snap snap;
    if (!m_grabbed.empty() && !pointer.isFree()) {
        const StateIndex level = levelAt(at);
        snap = snapIn(level);
        m_shift = m_shift + snap.shift;
        if (level != holderOf(index, m_grabbed)) {
            target = index.state(level).id;
            m_newParent = index.findState(m_grabbed) ? std::optional(level) : std::nullopt;
        }
    }
    Placements layout = index.chart().layout;
    moveWithin(layout, index, m_bench.drawing(), m_moved, m_shift);
    m_bench.preview(layout, m_moved);
    m_bench.scene.setTarget(target);
    m_bench.scene.setSketch({.guides = std::move(snap.guides), .pixel = m_bench.camera.pixel()});
}

void MoveGesture::commit() {
    m_bench.endPreview();
    if (m_shift == Point() && !m_newParent) {
        return;
    }
    const auto drop = [moved = m_moved, by = m_shift, parent = m_newParent,
                       keepsParents = m_keepsParents](const ChartIndex& index, const Drawing& drawing) {
        Result<Chart> chart = withDropped(index, drawing, moved, by, parent);
        if (chart && !keepsParents) {
            reparentNotes(chart->layout, index, drawing, moved, by);
        }
        return chart;
    };
    m_bench.edit(m_newParent ? tr("Change parent") : tr("Move"), drop);
}

} // namespace statewick
