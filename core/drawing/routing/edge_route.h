#pragma once

#include "core/drawing/edge_lines.h"

namespace statewick::inline drawings {

/// Where all the parts of one transition go, while the router is still making up its mind.
struct EdgeRoute {
    struct Line {
        /// From the label, or from the junction where it leaves its trunk, to its state. Empty until found.
        std::vector<Point> points = {};
        /// The place in `lines` of its trunk, or -1.
        int trunk = -1;
        /// It was not searched for, and may run through anything.
        bool isPlain = false;
    };

    /// The label, and then the pills.
    std::vector<Rect> boxes = {};
    int wrapWidth = 0;
    /// In the order of legsOf().
    std::vector<Line> lines = {};
    /// The whole line of a transition between two states, along which its label can slide. Else empty.
    std::vector<Point> spine = {};
    /// Apart from its crossings with other transitions, which change as those are routed.
    int cost = 0;

    Rect labelArea() const { return boundsOf(boxes); }
    /// The pieces of the lines that were searched for.
    std::vector<Rect> segments() const;
    /// The whole of one line, from the label.
    std::vector<Point> pointsFromLabel(int line) const;
};

/// Leaves out repeated points, and those on a straight way.
std::vector<Point> cornersOf(const std::vector<Point>& points);

/// The route that a transition is drawn with.
EdgeRoute routeOf(const TransitionShape& shape);
void drawRoute(const EdgeRoute& route, Drawing& drawing, int transition);

} // namespace statewick::inline drawings
