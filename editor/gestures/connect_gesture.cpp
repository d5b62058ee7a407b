#include "editor/gestures/connect_gesture.h"

#include "core/chart/transition_edits.h"
#include "core/layout/layout_edits.h"
#include "core/layout/metrics.h"
#include "editor/canvas/painting.h"
#include "editor/gestures/creation.h"

namespace statewick {
namespace {

/// Where a line from the middle of a box to `toward` leaves it.
QPointF borderToward(const QRectF& box, QPointF toward) {
    const QPointF way = toward - box.center();
    const double reach = std::max(2 * std::abs(way.x()) / box.width(), 2 * std::abs(way.y()) / box.height());
    return reach > 0 ? box.center() + way / reach : toward;
}

} // namespace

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
    if (hit.part == Hit::Part::Label) {
        const Connection& connection = m_bench.drawing().connections[index.positionOf(hit.id)];
        if (!connection.isRows() && !connection.isWildcard) {
            return hit;
        }
    }
    const StateIndex state =
        hit.isState() ? index.indexOf(hit.id) : stateAt(index, m_bench.drawing(), toPoint(point));
    const StateShape& shape = m_bench.drawing().states[state];
    // The open space of a container is canvas to the states in it, and the container itself to those outside.
    const bool isOpenSpace = shape.isContainer && point.y() > shape.box.top + shape.header.height &&
                             index.tree().isInside(index.indexOf(m_sources.front()), state);
    return {state == rootState || isOpenSpace ? Hit::Part::Inside : Hit::Part::Card, shape.id};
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
        joinLabel();
    } else if (m_drop.part == Hit::Part::Card) {
        createTransition(m_bench, transitionBetween(m_bench.index(), m_sources, m_drop.id));
    } else {
        createTransitionAndTarget(m_bench, m_drop.id, toPoint(m_end),
                                  [this](const ChartIndex& index, const Id& target) {
                                      return transitionBetween(index, m_sources, target);
                                  });
    }
}

void ConnectGesture::joinLabel() {
    Chart chart = m_bench.document.chart();
    for (const Id& source : m_sources) {
        chart = addSource(ChartIndex(chart), m_drop.id, source);
    }
    if (chart != m_bench.document.chart()) {
        // The label stays where the user saw it, though it is placed from its ends and they have changed.
        const Point centre =
            m_bench.drawing().transitions[m_bench.index().positionOf(m_drop.id)].labelArea().centre();
        m_bench.document.apply(tr("Add source"), withLabelAt(ChartIndex(chart), m_drop.id, centre));
    }
    m_bench.document.select({Element::transition(m_drop.id)});
}

} // namespace statewick
