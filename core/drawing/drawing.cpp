#include "core/drawing/drawing.h"

#include "core/drawing/arrangement.h"
#include "core/drawing/edge_lines.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/metrics.h"
#include "core/drawing/routing/edge_routing.h"

namespace statewick::inline drawings {
namespace {

void measureBounds(const StateTree& tree, Drawing& drawing) {
    const StateShape& page = drawing.states[drawing.page];
    drawing.bounds = page.box;
    drawing.bounds.top += tree.isLeaf(drawing.page) ? 0 : page.header.height;
    std::vector<Rect> extents;
    extents.reserve(drawing.transitions.size());
    for (TransitionShape& transition : drawing.transitions) {
        transition.measure();
        extents.push_back(transition.extent);
        if (!transition.isHidden) {
            drawing.bounds = drawing.bounds.united(transition.extent);
        }
    }
    drawing.transitionExtents = BoxList(std::move(extents));
}

BoxList boxesOf(const std::vector<StateShape>& states) {
    std::vector<Rect> boxes(states.size());
    std::ranges::transform(states, boxes.begin(), &StateShape::box);
    return BoxList(std::move(boxes));
}

} // namespace

Rect StateShape::foldButton() const {
    if (!holdsStates()) {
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

std::vector<StateIndex> Drawing::statesIn(const Rect& area) const {
    std::vector<StateIndex> found = stateBoxes.overlapping(area);
    std::erase_if(found, [this](StateIndex state) { return state <= page || states[state].isHidden; });
    return found;
}

std::vector<int> Drawing::transitionsIn(const Rect& area) const {
    std::vector<int> found = transitionExtents.overlapping(area);
    std::erase_if(found, [this](int transition) { return transitions[transition].isHidden; });
    return found;
}

void Drawing::measureTransition(int transition) {
    transitions[transition].measure();
    transitionExtents.set(transition, transitions[transition].extent);
}

Drawing arrangeChart(const ChartIndex& index, StateIndex page) {
    const Placements& layout = index.chart().layout;
    Arrangement arrangement(index, layout, page);
    for (StateIndex state = index.tree().end(page) - 1; state >= page; --state) {
        arrangement.arrangeInside(state);
    }
    Drawing drawing = arrangement.finish();
    drawing.stateBoxes = boxesOf(drawing.states);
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
    routeQuickly(index.tree(), drawing, reuseRoutes(index, drawing, before));
    measureBounds(index.tree(), drawing);
    return drawing;
}

} // namespace statewick::inline drawings
