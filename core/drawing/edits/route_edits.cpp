#include "core/drawing/edits/route_edits.h"

#include "core/chart/edits/placement_edits.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/metrics.h"

#include <algorithm>
#include <limits>

namespace statewick::inline drawings {
namespace {

Bend bendThrough(const LabelFrame& frame, const Id& state, bool isArrow, Point point) {
    const Placement placed = frame.placing(point, {});
    return {state, isArrow, placed.along.value_or(0), placed.across.value_or(0)};
}

struct SpotOnLine {
    int distance = std::numeric_limits<int>::max();
    int wayFromLabel = 0;
};

SpotOnLine nearestSpot(const LineShape& line, Point point) {
    std::vector<Point> points = line.points;
    if (!line.isArrow) {
        std::ranges::reverse(points);
    }
    SpotOnLine nearest;
    int way = 0;
    for (std::size_t end = 1; end < points.size(); ++end) {
        const Point spot = Rect::between(points[end - 1], points[end]).nearestTo(point);
        if (const int distance = manhattanDistance(spot, point); distance < nearest.distance) {
            nearest = {distance, way + manhattanDistance(points[end - 1], spot)};
        }
        way += manhattanDistance(points[end - 1], points[end]);
    }
    return nearest;
}

} // namespace

bool hasOwnRoute(const Drawing& drawing, int position) {
    const TransitionShape& shape = drawing.transitions[position];
    return !shape.isRows && !shape.isHidden;
}

void pinLabel(Placements& layout, const Drawing& drawing, int position, const LabelFrame& frame, Point by) {
    const TransitionShape& shape = drawing.transitions[position];
    const Id key = placementIdOf(drawing, position);
    Placement placement = frame.placing(shape.labelArea().centre() + by, placementIn(layout, key));
    placement.width =
        shape.wrapWidth == metrics::labelTextWidth ? std::nullopt : std::optional(shape.wrapWidth);
    layout.set(key, std::move(placement));
}

Chart withRouteKept(const ChartIndex& index, const Drawing& drawing, Chart changed, const Id& transition) {
    const int position = index.positionOf(transition);
    if (position < 0 || changed == index.chart()) {
        return changed;
    }
    const Connection now = connectionsOf(ChartIndex(changed))[position];
    if (!drawing.transitions[position].isPinned || !hasOwnRoute(drawing, position) ||
        drawing.connections[position].leavesPage || !index.tree().isAtOrInside(now.home, drawing.page)) {
        forgetRoute(changed.layout, transition);
        return changed;
    }
    const LabelFrame before = frameIn(index.tree(), drawing, position);
    const LabelFrame after(index.tree(), now, drawing.states[now.home].origin,
                           [&drawing](StateIndex end) { return drawing.states[end].box; });
    Placement placement = after.placing(drawing.transitions[position].labelArea().centre(),
                                        placementIn(changed.layout, transition));
    for (Bend& bend : placement.bends) {
        bend = bendThrough(after, bend.state, bend.isArrow, before.pointAt(bend.along, bend.across));
    }
    changed.layout.set(transition, std::move(placement));
    return changed;
}

Chart withEndMoved(const ChartIndex& index, const Drawing& drawing, const TransitionEnd& end,
                   const Id& state) {
    Chart chart = moveEnd(index, end, state);
    if (chart == index.chart()) {
        return chart;
    }
    const Transition& moved = *chart.transitions->at(index.positionOf(end.transition));
    if ((end.isTarget ? moved.to : moved.from).size() > 1) {
        return withRouteKept(index, drawing, std::move(chart), end.transition);
    }
    forgetRoute(chart.layout, end.transition);
    return chart;
}

const LineShape* lineTo(const ChartIndex& index, const Drawing& drawing, const TransitionEnd& end) {
    const int position = index.positionOf(end.transition);
    if (position < 0) {
        return nullptr;
    }
    const std::vector<LineShape>& lines = drawing.transitions[position].lines;
    const auto found = std::ranges::find_if(lines, [&](const LineShape& line) {
        return line.state == end.state && line.isArrow == end.isTarget;
    });
    return found == lines.end() ? nullptr : &*found;
}

std::optional<BendInsertion> bendInsertionAt(const TransitionShape& shape, Point point) {
    const auto line = std::ranges::min_element(
        shape.lines, {}, [point](const LineShape& each) { return nearestSpot(each, point).distance; });
    if (line == shape.lines.end() || line->state.empty()) {
        return std::nullopt;
    }
    const int way = nearestSpot(*line, point).wayFromLabel;
    const auto before = std::ranges::count_if(
        line->bends, [&](Point bend) { return nearestSpot(*line, bend).wayFromLabel < way; });
    return BendInsertion{{shape.id, line->state, line->isArrow}, static_cast<int>(before)};
}

void setBends(Placements& layout, const ChartIndex& index, const Drawing& drawing, const TransitionEnd& end,
              const std::vector<Point>& points) {
    const int position = index.positionOf(end.transition);
    if (position < 0 || !hasOwnRoute(drawing, position)) {
        return;
    }
    const LabelFrame frame = frameIn(index.tree(), drawing, position);
    const Id key = placementIdOf(drawing, position);
    if (!drawing.transitions[position].isPinned) {
        pinLabel(layout, drawing, position, frame, {});
    }
    Placement placement = placementIn(layout, key);
    std::erase_if(placement.bends,
                  [&](const Bend& bend) { return bend.state == end.state && bend.isArrow == end.isTarget; });
    for (const Point point : points) {
        placement.bends.push_back(bendThrough(frame, end.state, end.isTarget, point));
    }
    storePlacement(layout, key, std::move(placement));
}

} // namespace statewick::inline drawings
