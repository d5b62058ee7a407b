#include "core/layout/resize_edits.h"

#include "core/chart/placement_edits.h"
#include "core/layout/layout_edits.h"
#include "core/layout/metrics.h"

#include <algorithm>

namespace statewick {

std::optional<Rect> resizableBox(const ChartIndex& index, const Drawing& drawing, const Id& id) {
    const StateIndex state = index.indexOf(id);
    return state != noState && drawing.states[state].isCollapsed ? std::nullopt
                                                                 : drawnBox(index, drawing, id);
}

Size leastSizeOf(const ChartIndex& index, const Drawing& drawing, const Id& id) {
    const StateIndex state = index.indexOf(id);
    return state > rootState ? drawing.states[state].leastSize
                             : Size{metrics::narrowestNote, metrics::smallestCard.height};
}

void resizeWithin(Placements& layout, const ChartIndex& index, const Drawing& drawing, const Id& id,
                  const Rect& box) {
    const std::optional<Rect> before = resizableBox(index, drawing, id);
    if (!before) {
        return;
    }
    placeCorner(layout, index, drawing, id, box.corner());
    Placement placement = placementIn(layout, id);
    // A state that is as small as it can be goes back to following its contents.
    const auto stored = [&](int length, int leastLength) {
        return length > leastLength || placement.noteText ? std::optional(std::max(length, leastLength))
                                                          : std::nullopt;
    };
    const Size least = leastSizeOf(index, drawing, id);
    if (box.width() != before->width()) {
        placement.width = stored(box.width(), least.width);
    }
    if (box.height() != before->height()) {
        placement.height = stored(box.height(), least.height);
    }
    storePlacement(layout, id, std::move(placement));
}

Chart withResized(const ChartIndex& index, const Drawing& drawing, const Id& id, const Rect& box) {
    Chart chart = withLevelsPinned(index, drawing, {id});
    resizeWithin(chart.layout, index, drawing, id, box);
    if (index.findState(id)) {
        makeWay(chart, index, drawing, holderOf(index, id), box, {id});
    }
    return chart;
}

Chart withSizesFitted(Chart chart, const std::unordered_set<Id>& ids) {
    for (const Id& id : ids) {
        Placement placement = placementIn(chart.layout, id);
        placement.width = placement.height = std::nullopt;
        storePlacement(chart.layout, id, std::move(placement));
    }
    return chart;
}

} // namespace statewick
