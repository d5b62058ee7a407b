#pragma once

#include "core/drawing/routing/route_grid.h"

// Routes are searched from the label to the state, whichever way the edge points.
namespace statewick::inline drawings {

/// Which ports a line may use. Lines that join use only the middle of a side, and a loop's two run beside it.
enum class PortChoice : std::uint8_t { Any, Middles, LoopOut, LoopBack };

/// Where a line may leave a label for `state`. `sideCosts` is by Heading.
std::vector<Port> labelPorts(const Rect& label, const Rect& state, const std::array<int, 4>& sideCosts,
                             PortChoice choice);

/// Where a line from `label` may meet a state's border, from outside or, for a container, from inside.
std::vector<Port> statePorts(const Rect& state, const std::vector<Port>& labelPorts, bool fromInside);

/// A line may come to a bend from any side, but better not heading away from where it goes next.
std::vector<Port> portsInto(Point bend, const Rect& next);
std::vector<Port> portsOutOf(Point bend, Point cameFrom);

/// Where a route could cross the line that runs through `gate`, square to `heading`, on its way to `goal`.
std::vector<Port> portsAcross(const RouteRequest& request, Point gate, Heading heading, const Rect& goal);

/// The side of `box` that faces `other`.
Heading sideFacing(const Rect& box, const Rect& other);

/// A line with at most one bend, which ignores obstacles.
std::vector<Point> plainRoute(const Rect& label, const Rect& state, bool fromInside);

} // namespace statewick::inline drawings
