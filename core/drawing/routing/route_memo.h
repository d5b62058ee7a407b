#pragma once

#include "core/drawing/routing/route_grid.h"

#include <unordered_map>
#include <utility>

namespace statewick::inline drawings {

/// Remembers the routes of the last drawing. An edit changes the surroundings of few edges, so the next
/// drawing searches for those alone, and still comes out as a fresh one would.
class RouteMemo {
public:
    /// As findRoute().
    const Route& find(const RouteRequest& request);
    /// Drops the routes that were not asked for since the last call.
    void forgetUnused() { m_earlier = std::exchange(m_latest, {}); }

private:
    std::unordered_map<std::uint64_t, Route> m_earlier;
    std::unordered_map<std::uint64_t, Route> m_latest;
};

} // namespace statewick::inline drawings
