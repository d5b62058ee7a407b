#include "core/drawing/edge_lines.h"

#include "core/drawing/label_placing.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

/// Each is a search of its own.
constexpr std::size_t mostBendsOfALine = 32;

LineShape linkToPill(const Rect& label, const Rect& pill, bool isArrow) {
    const bool isOnRight = pill.left >= label.right;
    const Point atLabel{isOnRight ? label.right : label.left, label.centre().y};
    const Point atPill{isOnRight ? pill.left : pill.right, label.centre().y};
    return {{}, isArrow, isArrow ? std::vector{atLabel, atPill} : std::vector{atPill, atLabel}};
}

void addBends(TransitionShape& shape, const std::vector<Bend>& bends, const LabelFrame& frame) {
    for (const Bend& bend : bends) {
        const auto line = std::ranges::find_if(shape.lines, [&](const LineShape& candidate) {
            return !bend.state.empty() && candidate.state == bend.state && candidate.isArrow == bend.isArrow;
        });
        if (line != shape.lines.end() && line->bends.size() < mostBendsOfALine) {
            line->bends.push_back(frame.pointAt(clampCoordinate(bend.along), clampCoordinate(bend.across)));
        }
    }
}

std::vector<Point> movedPoints(std::vector<Point> points, Point by) {
    for (Point& point : points) {
        point = point + by;
    }
    return points;
}

void reuseRoute(Drawing& drawing, const Leg& leg, const Drawing& before, const Leg& earlier) {
    TransitionShape& shape = drawing.transitions[leg.transition];
    const TransitionShape& old = before.transitions[earlier.transition];
    LineShape& line = shape.lines[leg.line];
    const LineShape& oldLine = old.lines[earlier.line];
    const Point shift = shape.labels.front().box.corner() - old.labels.front().box.corner();
    if (line.isArrow == oldLine.isArrow && old.labels.front().box.moved(shift) == shape.labels.front().box &&
        before.states[earlier.state].box.moved(shift) == drawing.states[leg.state].box &&
        movedPoints(oldLine.bends, shift) == line.bends) {
        line.points = movedPoints(oldLine.points, shift);
    }
}

} // namespace

void resetLines(const StateTree& tree, Drawing& drawing, int transition, const Placement* placement) {
    TransitionShape& shape = drawing.transitions[transition];
    const Connection& connection = drawing.connections[transition];
    shape.lines.clear();
    if (shape.isRows || shape.isHidden) {
        return;
    }
    shape.lines.reserve(shape.pills.size() + connection.targets.size() + connection.sources.size());
    if (connection.lead) {
        shape.lines.push_back(linkToPill(shape.labels.front().box, shape.pills.front().box, false));
    }
    if (connection.tail) {
        shape.lines.push_back(linkToPill(shape.labels.front().box, shape.pills.back().box, true));
    }
    for (const StateIndex target : connection.targets) {
        shape.lines.push_back({drawing.states[target].id, true});
    }
    for (std::size_t source = 0; source < connection.sources.size() && !connection.isWildcard; ++source) {
        const int priority = connection.sources.size() > 1 ? connection.priorities[source] : 0;
        shape.lines.push_back({drawing.states[connection.sources[source]].id, false, {}, priority});
    }
    if (placement && !placement->bends.empty()) {
        addBends(shape, placement->bends, frameIn(tree, drawing, transition));
    }
}

void listLegs(const Drawing& drawing, int transition, std::vector<Leg>& legs) {
    const TransitionShape& shape = drawing.transitions[transition];
    const Connection& connection = drawing.connections[transition];
    for (std::size_t line = shape.pills.size(); line < shape.lines.size(); ++line) {
        const std::size_t end = line - shape.pills.size();
        const std::size_t targets = connection.targets.size();
        legs.push_back(
            {transition, line, end < targets ? connection.targets[end] : connection.sources[end - targets]});
    }
}

std::vector<int> reuseRoutes(const ChartIndex& index, Drawing& drawing, const Drawing& before) {
    std::vector<Leg> legs;
    std::vector<Leg> earlierLegs;
    for (int earlier = 0; earlier < std::ssize(before.transitions); ++earlier) {
        const int transition = index.positionOf(before.transitions[earlier].id);
        if (transition < 0) {
            continue;
        }
        legs.clear();
        earlierLegs.clear();
        listLegs(drawing, transition, legs);
        listLegs(before, earlier, earlierLegs);
        for (std::size_t leg = 0; leg < std::min(legs.size(), earlierLegs.size()); ++leg) {
            reuseRoute(drawing, legs[leg], before, earlierLegs[leg]);
        }
    }
    std::vector<int> lacking;
    for (int transition = 0; transition < std::ssize(drawing.transitions); ++transition) {
        if (std::ranges::any_of(drawing.transitions[transition].lines,
                                [](const LineShape& line) { return line.points.empty(); })) {
            lacking.push_back(transition);
        }
    }
    return lacking;
}

} // namespace statewick::inline drawings
