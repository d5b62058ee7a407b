#include "core/drawing/edits/align_edits.h"

#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/metrics.h"
#include "core/drawing/rect_index.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

/// Swaps the axes for Y, so that the code below need only know X. Doing it twice gives the box back.
Rect asSeenAlong(LayoutAxis axis, const Rect& box) {
    return axis == LayoutAxis::X ? box : Rect{box.top, box.left, box.bottom, box.right};
}

std::vector<DrawnBox> boxesAlong(const ChartIndex& index, const Drawing& drawing,
                                 const std::unordered_set<Id>& ids, LayoutAxis axis) {
    std::vector<DrawnBox> boxes = outermostBoxes(index, drawing, ids);
    for (DrawnBox& each : boxes) {
        each.box = asSeenAlong(axis, each.box);
    }
    return boxes;
}

int coordinateOfPart(const Rect& box, AlignedPart part) {
    if (part == AlignedPart::Middle) {
        return box.centre().x;
    }
    return part == AlignedPart::Start ? box.left : box.right;
}

Rect slidClear(Rect box, const RectIndex& taken) {
    while (true) {
        const std::vector<int> covered = taken.overlapping(box.grown(metrics::stateToState));
        if (covered.empty()) {
            return box;
        }
        box = box.moved({0, taken[covered.front()].bottom + metrics::roomyGap - box.top});
    }
}

RectIndex boxesThatStay(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                        LayoutAxis axis, StateIndex level) {
    RectIndex boxes;
    for (const Rect& box : boxesIn(index, drawing, level, ids)) {
        boxes.add(asSeenAlong(axis, box));
    }
    return boxes;
}

Chart withBoxesAt(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                  LayoutAxis axis, std::vector<DrawnBox> boxes) {
    Chart chart = withLevelsPinned(index, drawing, ids);
    std::ranges::stable_sort(boxes, {}, [](const DrawnBox& each) { return each.box.top; });
    std::unordered_map<StateIndex, RectIndex> takenByLevel;
    for (auto& [id, box] : boxes) {
        const StateIndex level = holderOf(index, id);
        if (!takenByLevel.contains(level)) {
            takenByLevel[level] = boxesThatStay(index, drawing, ids, axis, level);
        }
        box = slidClear(box, takenByLevel[level]);
        takenByLevel[level].add(box);
        placeCorner(chart.layout, index, drawing, id, asSeenAlong(axis, box).corner());
    }
    return chart;
}

} // namespace

Chart withAligned(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                  LayoutAxis axis, AlignedPart part) {
    std::vector<DrawnBox> boxes = boxesAlong(index, drawing, ids, axis);
    if (boxes.size() < 2) {
        return index.chart();
    }
    const Rect all = boundsOf(boxes, &DrawnBox::box);
    for (DrawnBox& each : boxes) {
        each.box = each.box.moved({coordinateOfPart(all, part) - coordinateOfPart(each.box, part), 0});
    }
    return withBoxesAt(index, drawing, ids, axis, std::move(boxes));
}

Chart withDistributed(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                      LayoutAxis axis) {
    std::vector<DrawnBox> boxes = boxesAlong(index, drawing, ids, axis);
    if (boxes.size() < 3) {
        return index.chart();
    }
    std::ranges::stable_sort(boxes, {}, [](const DrawnBox& each) { return each.box.centre().x; });
    int left = boxes.front().box.left;
    int room = boxes.back().box.right - left;
    for (const DrawnBox& each : boxes) {
        room -= each.box.width();
    }
    int gaps = static_cast<int>(boxes.size()) - 1;
    room = std::max(room, gaps * metrics::settledGap);
    for (DrawnBox& each : boxes) {
        each.box = each.box.moved({left - each.box.left, 0});
        // Dividing what is left each time spreads the odd pixels.
        const int gap = room / std::max(gaps--, 1);
        room -= gap;
        left = each.box.right + gap;
    }
    return withBoxesAt(index, drawing, ids, axis, std::move(boxes));
}

} // namespace statewick::inline drawings
