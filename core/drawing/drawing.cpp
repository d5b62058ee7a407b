#include "core/drawing/drawing.h"

#include "core/drawing/arrangement.h"
#include "core/drawing/edge_lines.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/label_text.h"
#include "core/drawing/metrics.h"
#include "core/drawing/routing/edge_routing.h"
#include "core/drawing/routing/route_reuse.h"

namespace statewick::inline drawings {
namespace {

/// The page holds what is drawn on it, and not the room that was reserved for labels which went elsewhere.
void measureBounds(const StateTree& tree, Drawing& drawing) {
    std::vector<Rect> contents;
    for (const StateIndex child : tree.children(drawing.page)) {
        contents.push_back(boxWithInitialMark(drawing.states[child], drawing.states[child].box));
    }
    for (const NoteShape& note : drawing.notes) {
        contents.push_back(note.box);
    }
    std::vector<Rect> extents;
    extents.reserve(drawing.transitions.size());
    for (TransitionShape& transition : drawing.transitions) {
        transition.measure();
        extents.push_back(transition.extent);
        if (!transition.isHidden && !transition.isRows) {
            contents.push_back(transition.extent);
        }
    }
    drawing.transitionExtents = BoxList(std::move(extents));
    drawing.bounds = contents.empty() ? drawing.states[drawing.page].box
                                      : boundsOf(contents).grown(metrics::containerPadding);
}

Drawing readyToRoute(const ChartIndex& index, StateIndex page, LabelDetail detail) {
    Drawing drawing = arrangeChart(index, page);
    for (int transition = 0; detail == LabelDetail::Events && transition < std::ssize(drawing.transitions);
         ++transition) {
        shortenLabel(index, drawing, transition);
    }
    return drawing;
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

void LineShape::move(Point by) {
    for (std::vector<Point>* list : {&points, &bends, &junctions}) {
        std::ranges::transform(*list, list->begin(), [by](Point point) { return point + by; });
    }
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

Drawing drawChart(const ChartIndex& index, StateIndex page, LabelDetail detail) {
    WorkProgress unwatched;
    return redrawChart(index, page, detail, {}, unwatched);
}

Drawing redrawChart(const ChartIndex& index, StateIndex page, LabelDetail detail, const Drawing& before,
                    WorkProgress& progress) {
    Drawing drawing = readyToRoute(index, page, detail);
    routeEdges(index.tree(), drawing, reuseRoutes(index, drawing, before, Reuse::FarFromChanges), progress);
    measureBounds(index.tree(), drawing);
    return drawing;
}

Drawing draftChart(const ChartIndex& index, StateIndex page, LabelDetail detail, const Drawing& before) {
    Drawing drawing = readyToRoute(index, page, detail);
    routeQuickly(index.tree(), drawing, reuseRoutes(index, drawing, before, Reuse::Anywhere));
    measureBounds(index.tree(), drawing);
    return drawing;
}

} // namespace statewick::inline drawings
