#pragma once

#include "core/drawing/routing/route_request.h"

#include <array>

// Where lines may meet states, labels, bends and each other.
namespace statewick::inline drawings {

/// A line keeps this far from a rounded corner.
inline constexpr int cornerRoom = 9;

/// The same for a label: on a long side, and on a short one.
inline constexpr Size lineToCorner{12, 6};
inline constexpr int halfWidthOfLoop = 5;

/// Which of the lines between the same two boxes this is, so that they can spread out.
struct Lane {
    int number = 0;
    int count = 1;
    /// Of its label, which needs room beside the next.
    Size size = {};
};

/// The gate on one side of a box. It is best used in the middle, or on a long side near `toward`.
Gate gateOnSide(const Rect& box, Heading side, Point toward);

/// The sides of a box, for a line to `other`. Those that face it cost least.
std::vector<Gate> gatesToward(const Rect& box, const Rect& other, Lane lane = {});
/// The sides of a container, for a line to `other` inside it. `room` is the part below its header.
std::vector<Gate> gatesInside(const Rect& room, const Rect& other);

/// A gate of no width.
Gate gateAt(Point point, Heading heading, int cost);
/// A line may come to a bend from any side, but better not heading away from where it goes next.
std::vector<Gate> gatesIntoBend(Point bend, const Rect& next);
std::vector<Gate> gatesOutOfBend(Point bend, Point cameFrom);

/// Where a line may branch off `trunk`, which runs away from a label. That is at one of `junctions`, or well
/// clear of them and of the trunk's ends. `wayBefore` is the length of line between the label and the trunk.
void addBranchGates(std::vector<Gate>& gates, const std::vector<Point>& trunk,
                    const std::vector<Point>& junctions, int wayBefore);

/// A line with at most one bend, which ignores obstacles.
std::vector<Point> plainRoute(const Rect& label, const Rect& state, bool fromInside);

} // namespace statewick::inline drawings
