#pragma once

#include "core/drawing/routing/label_spots.h"

#include <unordered_map>
#include <utility>

namespace statewick::inline drawings {

/// What a search found, and a measure of the time that it took.
struct Search {
    std::optional<EdgeRoute> found;
    int work = 0;
};

/// Remembers the searches of the last drawing. An edit changes the surroundings of few edges, so the next
/// drawing searches for those alone, and still comes out as a fresh one would.
class RouteMemo {
public:
    /// The result of `search`, which depends on nothing but the other arguments.
    const Search& recall(const RouteRequest& request, const LabelWish& wish, const LabelRoom& room,
                         const std::function<Search()>& search);
    /// Drops what was not asked for since the last call.
    void forgetUnused() { m_earlier = std::exchange(m_latest, {}); }

private:
    std::unordered_map<std::uint64_t, Search> m_earlier;
    std::unordered_map<std::uint64_t, Search> m_latest;
};

} // namespace statewick::inline drawings
