#include "core/drawing/routing/edge_route.h"

#include "core/drawing/label_text.h"

namespace statewick::inline drawings {

std::vector<Point> cornersOf(const std::vector<Point>& points) {
    std::vector<Point> corners;
    for (const Point point : points) {
        if (!corners.empty() && corners.back() == point) {
            continue;
        }
        if (corners.size() >= 2) {
            const Rect stretch = Rect::between(corners[corners.size() - 2], point);
            if ((stretch.width() == 0 || stretch.height() == 0) && stretch.contains(corners.back())) {
                corners.pop_back();
            }
        }
        corners.push_back(point);
    }
    corners.resize(std::max<std::size_t>(corners.size(), 2), corners.back());
    return corners;
}

std::vector<Rect> EdgeRoute::segments() const {
    std::vector<Rect> all;
    for (const Line& line : lines) {
        for (std::size_t end = 1; end < line.points.size() && !line.isPlain; ++end) {
            all.push_back(Rect::between(line.points[end - 1], line.points[end]));
        }
    }
    return all;
}

std::vector<Point> EdgeRoute::pointsFromLabel(int line) const {
    std::vector<Point> points = lines[line].points;
    for (int trunk = lines[line].trunk; trunk >= 0; trunk = lines[trunk].trunk) {
        const std::vector<Point>& shared = lines[trunk].points;
        auto end = shared.begin() + 1;
        while (!Rect::between(end[-1], *end).contains(points.front())) {
            ++end;
        }
        points.insert(points.begin(), shared.begin(), end);
    }
    return cornersOf(points);
}

EdgeRoute routeOf(const TransitionShape& shape) {
    EdgeRoute route{{shape.labels.front().box}, shape.wrapWidth};
    std::ranges::transform(shape.pills, std::back_inserter(route.boxes), &PillShape::box);
    for (std::size_t line = shape.pills.size(); line < shape.lines.size(); ++line) {
        route.lines.push_back({shape.lines[line].points});
        if (!shape.lines[line].isArrow) {
            std::ranges::reverse(route.lines.back().points);
        }
    }
    return route;
}

void drawRoute(const EdgeRoute& route, Drawing& drawing, int transition) {
    TransitionShape& shape = drawing.transitions[transition];
    LabelShape& label = shape.labels.front();
    if (route.wrapWidth != shape.wrapWidth) {
        shape.wrapWidth = route.wrapWidth;
        label = labelOf(shape.words, label.priority, route.wrapWidth);
    }
    label.box = route.boxes.front();
    for (std::size_t pill = 0; pill < shape.pills.size(); ++pill) {
        shape.pills[pill].box = route.boxes[pill + 1];
    }
    linkPills(drawing.connections[transition], shape);
    const auto lineOf = [&](int number) -> LineShape& { return shape.lines[shape.pills.size() + number]; };
    for (int number = 0; number < std::ssize(route.lines); ++number) {
        LineShape& line = lineOf(number);
        line.points = route.pointsFromLabel(number);
        line.junctions.clear();
        if (!line.isArrow) {
            std::ranges::reverse(line.points);
        }
    }
    for (int number = 0; number < std::ssize(route.lines); ++number) {
        if (const EdgeRoute::Line& branch = route.lines[number]; branch.trunk >= 0) {
            lineOf(number).junctions.push_back(branch.points.front());
            lineOf(branch.trunk).junctions.push_back(branch.points.front());
        }
    }
    drawing.measureTransition(transition);
}

} // namespace statewick::inline drawings
