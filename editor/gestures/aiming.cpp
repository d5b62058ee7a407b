#include "editor/gestures/aiming.h"

#include "core/drawing/edits/layout_edits.h"
#include "editor/painting/painting.h"

#include <algorithm>

namespace statewick {

QPointF borderToward(const QRectF& box, QPointF toward) {
    const QPointF way = toward - box.center();
    const double reach = std::max(2 * std::abs(way.x()) / box.width(), 2 * std::abs(way.y()) / box.height());
    return reach > 0 ? box.center() + way / reach : toward;
}

Hit stateAimedAt(const Workbench& bench, QPointF point, StateIndex level) {
    const ChartIndex& index = bench.index();
    const StateIndex state = stateAt(index, bench.drawing(), toPoint(point));
    const StateShape& shape = bench.drawing().states[state];
    const bool isOpenSpace = shape.isContainer && !shape.isCollapsed &&
                             point.y() > shape.box.top + shape.header.height &&
                             index.tree().isAtOrInside(level, state);
    return {state == bench.drawing().page || isOpenSpace ? Hit::Part::Inside : Hit::Part::Card, shape.id};
}

} // namespace statewick
