#include "core/drawing/label_placing.h"

#include "core/chart/edits/placement_edits.h"
#include "core/drawing/arrangement.h"
#include "core/drawing/metrics.h"

#include <algorithm>

namespace statewick::inline drawings {

Rect keptClear(const Rect& box) {
    return box.grown(metrics::labelToState - metrics::labelToLabel);
}

Size sizeWithPills(const TransitionShape& shape) {
    Size size = shape.labels.front().box.size();
    for (const PillShape& pill : shape.pills) {
        size = {size.width + metrics::pillLink + pill.box.width(), std::max(size.height, pill.box.height())};
    }
    return size;
}

Id placementIdOf(const Drawing& drawing, int transition) {
    const Id& id = drawing.transitions[transition].id;
    return drawing.connections[transition].leavesPage ? pagePlacementId(id, drawing.states[drawing.page].id)
                                                      : id;
}

bool joinsTwo(const Connection& connection) {
    return connection.sources.size() == 1 && connection.targets.size() == 1;
}

std::pair<StateIndex, StateIndex> pairOf(const Connection& connection) {
    return std::minmax(connection.sources.front(), connection.targets.front());
}

std::optional<Rect> preferredLabelBox(const LabelFrame& frame, const Connection& connection,
                                      const Placement* placement, Size size) {
    if (placesLabel(placement)) {
        const Point placed =
            frame.pointAt(clampCoordinate(*placement->along), clampCoordinate(*placement->across));
        if (!connection.hasCollapsedEnd || !frame.isBehindAnEnd(placed)) {
            return Rect::around(placed, size);
        }
    }
    if (frame.hasEnds()) {
        return Rect::around(frame.naturalCentre(size, connection.lane), size);
    }
    return std::nullopt;
}

Rect roomForLabel(const RectIndex& taken, const LabelFrame& frame, const Rect& wish) {
    constexpr int lanesTried = 7;
    const Rect nearest = taken.nearestFree(wish, metrics::labelToLabel);
    if (!frame.isBehindAnEnd(nearest.centre()) || frame.isBehindAnEnd(wish.centre())) {
        return nearest;
    }
    for (int lane = 0; lane < lanesTried; ++lane) {
        const Rect beside = Rect::around(frame.naturalCentre(wish.size(), lane), wish.size());
        if (taken.isFree(beside.grown(metrics::labelToLabel))) {
            return beside;
        }
    }
    return nearest;
}

void putLabel(const StateTree& tree, const Connection& connection, const Rect& area, TransitionShape& shape,
              const std::function<Rect(StateIndex)>& boxOf) {
    if (shape.pills.empty()) {
        shape.labels.front().box = area;
        return;
    }
    std::vector<Rect*> parts{&shape.labels.front().box};
    if (connection.lead) {
        parts.insert(parts.begin(), &shape.pills.front().box);
    }
    if (connection.tail) {
        parts.push_back(&shape.pills.back().box);
    }
    // A pill goes on the side away from the state that the label is joined to.
    const std::vector<StateIndex>& ends = connection.lead ? connection.targets : connection.sources;
    if (!ends.empty() && tree.isInside(ends.front(), connection.home)) {
        const Rect end = boxOf(ends.front());
        if (connection.lead ? end.right < area.centre().x : end.left > area.centre().x) {
            std::ranges::reverse(parts);
        }
    }
    int left = area.left;
    for (Rect* part : parts) {
        *part = Rect::at({left, area.centre().y - part->height() / 2}, part->size());
        left = part->right + metrics::pillLink;
    }
}

void moveLabel(TransitionShape& shape, Point by) {
    shape.labels.front().box = shape.labels.front().box.moved(by);
    for (PillShape& pill : shape.pills) {
        pill.box = pill.box.moved(by);
    }
}

Rect rowIn(const StateShape& card, Rect row) {
    // Lines may enter a container beside its header's text.
    row.right = (card.isContainer && !card.isCollapsed ? card.header.width : card.box.width()) - row.left;
    return row.moved(card.box.corner());
}

LabelFrame frameIn(const StateTree& tree, const Drawing& drawing, int transition) {
    const Connection& connection = drawing.connections[transition];
    return {tree, connection, drawing.states[connection.home].origin,
            [&](StateIndex end) { return drawing.states[end].box; }};
}

} // namespace statewick::inline drawings
