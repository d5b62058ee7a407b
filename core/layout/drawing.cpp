#include "core/layout/drawing.h"

#include "core/layout/arrangement.h"
#include "core/layout/edge_lines.h"
#include "core/layout/edge_routing.h"
#include "core/layout/label_placing.h"
#include "core/layout/metrics.h"

namespace statewick {
namespace {

void measureBounds(const StateTree& tree, Drawing& drawing) {
    const StateShape& page = drawing.states[drawing.page];
    drawing.bounds = page.box;
    drawing.bounds.top += tree.isLeaf(drawing.page) ? 0 : page.header.height;
    for (TransitionShape& transition : drawing.transitions) {
        transition.measure();
        if (!transition.isHidden) {
            drawing.bounds = drawing.bounds.united(transition.extent);
        }
    }
}

} // namespace

Rect StateShape::foldButton() const {
    if (stateCount == 0) {
        return {};
    }
    // Clear of the handle on the right edge.
    constexpr int fromRight = 21;
    const Point centre{box.right - fromRight, box.top + metrics::smallestCard.height / 2};
    return Rect::around(centre, {metrics::foldButtonWidth - 4, metrics::foldButtonWidth - 4});
}

Rect TransitionShape::labelArea() const {
    Rect area = labels.front().box;
    for (const PillShape& pill : pills) {
        area = area.united(pill.box);
    }
    return area;
}

void TransitionShape::measure() {
    extent = labelArea();
    for (const LabelShape& label : labels) {
        extent = extent.united(label.box);
    }
    for (const LineShape& line : lines) {
        for (const Point point : line.points) {
            extent = extent.united(Rect::at(point, {}));
        }
    }
}

Drawing arrangeChart(const ChartIndex& index, StateIndex page) {
    const Placements& layout = index.chart().layout;
    Arrangement arrangement(index, layout, page);
    for (StateIndex state = index.tree().end(page) - 1; state >= page; --state) {
        arrangement.arrangeInside(state);
    }
    Drawing drawing = arrangement.finish();
    for (int transition = 0; transition < std::ssize(drawing.transitions); ++transition) {
        const Placement* placement = layout.find(drawing.transitions[transition].id);
        drawing.transitions[transition].colour = placement ? placement->colour : std::string();
        const bool leavesPage = drawing.connections[transition].leavesPage;
        resetLines(index.tree(), drawing, transition,
                   leavesPage ? layout.find(placementIdOf(drawing, transition)) : placement);
    }
    measureBounds(index.tree(), drawing);
    return drawing;
}

Drawing drawChart(const ChartIndex& index, StateIndex page) {
    RouteMemo memo;
    WorkProgress progress;
    return drawChart(index, page, memo, progress);
}

Drawing drawChart(const ChartIndex& index, StateIndex page, RouteMemo& memo, WorkProgress& progress) {
    Drawing drawing = arrangeChart(index, page);
    routeEdges(index.tree(), drawing, memo, progress);
    if (!progress.isCancelled()) {
        memo.forgetUnused();
    }
    measureBounds(index.tree(), drawing);
    return drawing;
}

Drawing draftChart(const ChartIndex& index, StateIndex page, const Drawing& before) {
    Drawing drawing = arrangeChart(index, page);
    routeQuickly(index.tree(), drawing, borrowRoutes(index, drawing, before));
    measureBounds(index.tree(), drawing);
    return drawing;
}

} // namespace statewick
