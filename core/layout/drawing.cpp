#include "core/layout/drawing.h"

#include "core/layout/arrangement.h"
#include "core/layout/edge_routing.h"

namespace statewick {
namespace {

Drawing arrangeAndRoute(const ChartIndex& index, RouteMemo& memo, const Drag* drag) {
    Arrangement arrangement(index, index.chart().layout, drag);
    for (StateIndex state = index.tree().size() - 1; state >= rootState; --state) {
        arrangement.arrangeInside(state);
    }
    Drawing drawing = arrangement.finish();
    routeEdges(index.tree(), drawing, memo, drag);
    drawing.bounds = drawing.states[rootState].box;
    for (const TransitionShape& transition : drawing.transitions) {
        drawing.bounds = drawing.bounds.united(transition.bounds());
    }
    return drawing;
}

} // namespace

Rect TransitionShape::labelArea() const {
    Rect area = labels.front().box;
    for (const PillShape& pill : pills) {
        area = area.united(pill.box);
    }
    return area;
}

Rect TransitionShape::bounds() const {
    Rect all = labelArea();
    for (const LabelShape& label : labels) {
        all = all.united(label.box);
    }
    for (const LineShape& line : lines) {
        for (const Point point : line.points) {
            all = all.united(Rect::at(point, {}));
        }
    }
    return all;
}

Drawing drawChart(const ChartIndex& index) {
    RouteMemo memo;
    return arrangeAndRoute(index, memo, nullptr);
}

Drawing drawChart(const ChartIndex& index, RouteMemo& memo) {
    memo.forgetUnused();
    return arrangeAndRoute(index, memo, nullptr);
}

Drawing drawChart(const ChartIndex& index, const Drag& drag) {
    RouteMemo memo;
    return arrangeAndRoute(index, memo, &drag);
}

} // namespace statewick
