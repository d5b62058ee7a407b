#include "core/layout/resize_edits.h"

#include "core/chart/placement_edits.h"
#include "core/layout/layout_edits.h"
#include "core/layout/metrics.h"

#include <algorithm>

namespace statewick {
namespace {

Size sizeOfContents(const ChartIndex& index, const Drawing& drawing, StateIndex state) {
    const StateShape& shape = drawing.states[state];
    Rect needed = Rect::at(shape.box.corner(), shape.header)
                      .united(Rect::at(shape.box.corner(), metrics::smallestCard));
    if (!shape.isContainer || shape.isCollapsed) {
        return needed.size();
    }
    for (const StateIndex child : index.tree().children(state)) {
        needed = needed.united(drawing.states[child].box.grown(metrics::containerPadding));
    }
    for (std::size_t position = 0; position < drawing.transitions.size(); ++position) {
        if (drawing.connections[position].home == state && !drawing.transitions[position].isHidden) {
            needed = needed.united(drawing.transitions[position].labelArea().grown(metrics::containerPadding));
        }
    }
    return {needed.right - shape.box.left, needed.bottom - shape.box.top};
}

} // namespace

Size leastSizeOf(const ChartIndex& index, const Drawing& drawing, const Id& id) {
    const StateIndex state = index.indexOf(id);
    if (state <= rootState) {
        return metrics::smallestCard;
    }
    const Placement placement = placementIn(index.chart().layout, id);
    const Size drawn = drawing.states[state].box.size();
    const Size contents = sizeOfContents(index, drawing, state);
    // A side that no given size has stretched is as short as it can be.
    return {placement.width == drawn.width ? std::min(contents.width, drawn.width) : drawn.width,
            placement.height == drawn.height ? std::min(contents.height, drawn.height) : drawn.height};
}

void resizeWithin(Placements& layout, const ChartIndex& index, const Drawing& drawing, const Id& id,
                  const Rect& box, Size least) {
    const std::optional<Rect> before = drawnBox(index, drawing, id);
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
    resizeWithin(chart.layout, index, drawing, id, box, leastSizeOf(index, drawing, id));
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
