#include "editor/gestures/connect_gesture.h"

#include "core/chart/edits/transition_edits.h"
#include "core/drawing/metrics.h"
#include "editor/gestures/aiming.h"
#include "editor/gestures/creation.h"
#include "editor/gestures/edit_commands.h"
#include "editor/painting/painting.h"

namespace statewick {

ConnectGesture::ConnectGesture(Workbench& bench, const Id& source) : m_bench(bench), m_sources{source} {
    if (const std::unordered_set<Id> selected = bench.selectedIds(); selected.contains(source)) {
        m_sources.clear();
        for (const StateShape& state : bench.drawing().states) {
            if (selected.contains(state.id)) {
                m_sources.push_back(state.id);
            }
        }
    }
}

Hit ConnectGesture::dropAt(QPointF point) const {
    const ChartIndex& index = m_bench.index();
    Hit hit = m_bench.hitAt(point);
    if (hit.part == Hit::Part::Label && !m_bench.drawing().connections[index.positionOf(hit.id)].isRows()) {
        return hit;
    }
    if (hit.part == Hit::Part::Handle) {
        return {Hit::Part::Card, hit.id};
    }
    return stateAimedAt(m_bench, point, index.tree().parent(index.indexOf(m_sources.front())));
}

void ConnectGesture::update(const Pointer& pointer) {
    m_end = pointer.inScene;
    m_drop = dropAt(m_end);
    Sketch sketch;
    QRectF target = m_bench.scene.boxOf(m_drop.id);
    if (m_drop.part == Hit::Part::Inside) {
        target = toQt(Rect::around(toPoint(m_end), metrics::smallestCard));
        sketch.newState = target;
    }
    for (const Id& source : m_sources) {
        const QRectF box = m_bench.scene.boxOf(source);
        sketch.arrows.push_back(box.intersects(target) ? QLineF(m_bench.scene.handleOf(source), m_end)
                                                       : QLineF(borderToward(box, target.center()),
                                                                borderToward(target, box.center())));
    }
    m_bench.scene.setTarget(sketch.newState ? Id() : m_drop.id);
    m_bench.scene.setSketch(std::move(sketch));
}

void ConnectGesture::commit() {
    if (m_drop.part == Hit::Part::Label) {
        joinTransition(m_bench, m_drop.id, m_sources);
        m_bench.document.select({Element::transition(m_drop.id)});
    } else if (!acceptSources(m_bench, m_sources)) {
        return;
    } else if (m_drop.part == Hit::Part::Card) {
        createTransition(m_bench, transitionBetween(m_bench.index(), m_sources, m_drop.id));
    } else {
        createTransitionAndTarget(m_bench, m_drop.id, toPoint(m_end),
                                  [this](const ChartIndex& index, const Id& target) {
                                      return transitionBetween(index, m_sources, target);
                                  });
    }
}

} // namespace statewick
