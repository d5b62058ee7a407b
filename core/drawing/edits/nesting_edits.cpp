#include "core/drawing/edits/nesting_edits.h"

#include "core/chart/edits/group_edits.h"
#include "core/chart/edits/placement_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/edits/note_edits.h"
#include "core/drawing/metrics.h"

namespace statewick::inline drawings {

Result<Chart> withGrouped(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                          const State& group) {
    const std::vector<StateIndex> members = outermostStates(index, ids);
    Result<Chart> chart = groupStates(index, members, group);
    if (!chart) {
        return chart;
    }
    // With its parent's origin for its own, the group leaves the places of its members as they are.
    const StateIndex level = index.tree().parent(members.front());
    pinChildren(*chart, index, drawing, level);
    setOrigin(*chart, group.id, {});
    StateShape holder = drawing.states[level];
    holder.id = group.id;
    for (const NoteShape& note : drawing.notes) {
        if (ids.contains(note.id) && note.home == level) {
            putNoteIn(chart->layout, note.id, holder, note.box.corner());
        }
    }
    const ChartIndex grouped(*chart);
    const StateShape drawn = arrangeChart(grouped).states[grouped.indexOf(group.id)];
    makeWay(*chart, index, drawing, level, drawn.box.moved(holder.origin - drawn.origin), ids);
    return chart;
}

Result<Chart> withUngrouped(const ChartIndex& index, const Drawing& drawing, const Id& group) {
    Result<Chart> chart = ungroupState(index, group);
    if (!chart) {
        return chart;
    }
    const StateIndex state = index.indexOf(group);
    const StateIndex level = index.tree().parent(state);
    const StateShape& holder = drawing.states[level];
    pinChildren(*chart, index, drawing, level);
    chart->layout.erase(group);
    for (const StateIndex child : index.tree().children(state)) {
        setOrigin(*chart, drawing.states[child].id, drawing.states[child].origin - holder.origin);
    }
    for (const NoteShape& note : drawing.notes) {
        if (note.home == state) {
            putNoteIn(chart->layout, note.id, holder, note.box.corner());
        }
    }
    return chart;
}

Result<Chart> withMovedInto(const ChartIndex& index, const Drawing& drawing,
                            const std::unordered_set<Id>& ids, StateIndex parent) {
    const std::vector<DrawnBox> moved = outermostBoxes(index, drawing, ids);
    if (moved.empty()) {
        return index.chart();
    }
    const Rect all = boundsOf(moved, &DrawnBox::box);
    const auto boxOf = [&](StateIndex state) { return drawing.states[state].box; };
    const Rect above =
        index.tree().isLeaf(parent) ? boxOf(parent) : boundsOf(index.tree().children(parent), boxOf);
    const Point by = Point{above.left, above.bottom + metrics::roomyGap} - all.corner();
    // Labels find their own way.
    std::unordered_set<Id> boxes;
    for (const DrawnBox& each : moved) {
        boxes.insert(each.id);
    }
    Result<Chart> chart = withDropped(index, drawing, boxes, by, parent);
    for (const auto& [id, box] : moved) {
        if (chart && isNote(chart->layout, id)) {
            putNoteIn(chart->layout, id, drawing.states[parent], box.corner() + by);
        }
    }
    return chart;
}

} // namespace statewick::inline drawings
