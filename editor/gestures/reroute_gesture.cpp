#include "editor/gestures/reroute_gesture.h"

#include "editor/gestures/aiming.h"
#include "editor/gestures/edit_commands.h"

namespace statewick {

void RerouteGesture::update(const Pointer& pointer) {
    const StateIndex home = m_bench.drawing().connections[m_bench.index().positionOf(m_end.transition)].home;
    const Hit aim = stateAimedAt(m_bench, pointer.inScene, home);
    m_state = aim.part == Hit::Part::Card ? aim.id : Id();

    const QRectF label = m_bench.scene.boxOf(m_end.transition);
    QPointF loose = pointer.inScene;
    if (const QRectF box = m_bench.scene.boxOf(m_state); !m_state.empty() && !box.intersects(label)) {
        loose = borderToward(box, label.center());
    }
    const QPointF atLabel = borderToward(label, loose);
    m_bench.scene.setTarget(m_state);
    m_bench.scene.setSketch({.arrows = {m_end.isTarget ? QLineF(atLabel, loose) : QLineF(loose, atLabel)}});
}

void RerouteGesture::commit() {
    if (!m_state.empty()) {
        changeEnd(m_bench, m_end, m_state);
    }
}

} // namespace statewick
