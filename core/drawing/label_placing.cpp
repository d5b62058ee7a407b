#include "core/drawing/label_placing.h"

#include "core/chart/edits/placement_edits.h"
#include "core/drawing/arrangement.h"
#include "core/drawing/metrics.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

std::optional<Point> placedCentre(const LabelFrame& frame, const Connection& connection,
                                  const Placement* placement) {
    if (!placesLabel(placement)) {
        return std::nullopt;
    }
    const Point centre =
        frame.pointAt(clampCoordinate(*placement->along), clampCoordinate(*placement->across));
    return connection.hasCollapsedEnd && frame.isBehindAnEnd(centre) ? std::nullopt : std::optional(centre);
}

} // namespace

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

bool pinsLabel(const LabelFrame& frame, const Connection& connection, const Placement* placement) {
    return placedCentre(frame, connection, placement) || !frame.hasEnds() ||
           (placement && !placement->bends.empty());
}

std::optional<Rect> preferredLabelBox(const LabelFrame& frame, const Connection& connection,
                                      const Placement* placement, Size size) {
    if (const std::optional<Point> centre = placedCentre(frame, connection, placement)) {
        return Rect::around(*centre, size);
    }
    if (frame.hasEnds()) {
        return Rect::around(frame.naturalCentre(size, connection.lane), size);
    }
    return std::nullopt;
}

bool pinnedLabelFits(const RectIndex& taken, int stateCount, const Rect& area) {
    constexpr int leastToLabel = 2;
    constexpr int leastToState = 5;
    return std::ranges::none_of(taken.overlapping(area.grown(leastToLabel)), [&](int number) {
        return number >= stateCount || taken[number].grown(leastToState - keptClear({}).right).overlaps(area);
    });
}

bool isClearOfStates(const StateTree& tree, const Drawing& drawing, StateIndex home, const Rect& area) {
    Rect inside = drawing.states[home].box;
    inside.top += drawing.states[home].header.height;
    return (home == drawing.page || inside.contains(area)) &&
           std::ranges::all_of(drawing.statesIn(area),
                               [&](StateIndex state) { return tree.isAtOrInside(home, state); });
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

bool readsBackward(const StateTree& tree, const Connection& connection, const Rect& area,
                   const std::function<Rect(StateIndex)>& boxOf) {
    const std::vector<StateIndex>& ends = connection.lead ? connection.targets : connection.sources;
    if ((!connection.lead && !connection.tail) || ends.empty() ||
        !tree.isInside(ends.front(), connection.home)) {
        return false;
    }
    const Rect end = boxOf(ends.front());
    return connection.lead ? end.right < area.centre().x : end.left > area.centre().x;
}

bool readsBackward(const Connection& connection, const TransitionShape& shape) {
    return !shape.pills.empty() &&
           (shape.pills.front().box.left > shape.labels.front().box.left) == connection.lead.has_value();
}

std::vector<Rect> lineUp(const Connection& connection, const TransitionShape& shape, const Rect& area,
                         bool isBackward) {
    if (shape.pills.empty()) {
        return {area};
    }
    std::vector<Rect> boxes{shape.labels.front().box};
    std::ranges::transform(shape.pills, std::back_inserter(boxes), &PillShape::box);
    std::vector<Rect*> parts{&boxes.front()};
    if (connection.lead) {
        parts.insert(parts.begin(), &boxes[1]);
    }
    if (connection.tail) {
        parts.push_back(&boxes.back());
    }
    if (isBackward) {
        std::ranges::reverse(parts);
    }
    int left = area.left;
    for (Rect* part : parts) {
        *part = Rect::at({left, area.centre().y - part->height() / 2}, part->size());
        left = part->right + metrics::pillLink;
    }
    return boxes;
}

void putLabel(const Connection& connection, const Rect& area, bool isBackward, TransitionShape& shape) {
    const std::vector<Rect> boxes = lineUp(connection, shape, area, isBackward);
    shape.labels.front().box = boxes.front();
    for (std::size_t pill = 0; pill < shape.pills.size(); ++pill) {
        shape.pills[pill].box = boxes[pill + 1];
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
