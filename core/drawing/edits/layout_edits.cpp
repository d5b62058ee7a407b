#include "core/drawing/edits/layout_edits.h"

#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/drawing/edits/adding_edits.h"
#include "core/drawing/edits/note_edits.h"
#include "core/drawing/edits/route_edits.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/metrics.h"
#include "core/drawing/rect_index.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

RectIndex childBoxes(const ChartIndex& index, const Drawing& drawing, StateIndex level,
                     const std::unordered_set<Id>& skipped) {
    RectIndex boxes;
    for (const Rect& box : boxesIn(index, drawing, level, skipped)) {
        boxes.add(box);
    }
    return boxes;
}

void moveLabels(Placements& layout, const ChartIndex& index, const Drawing& drawing,
                const std::unordered_set<Id>& ids, Point by) {
    const auto shiftOf = [&](StateIndex state) { return isCarried(index, ids, state) ? by : Point(); };
    const auto boxOf = [&](StateIndex end) { return drawing.states[end].box.moved(shiftOf(end)); };
    for (const Id& id : ids) {
        const int position = index.positionOf(id);
        if (position < 0 || !hasOwnRoute(drawing, position)) {
            continue;
        }
        const Connection& connection = drawing.connections[position];
        const auto isMoved = [&](StateIndex end) { return isCarried(index, ids, end); };
        if (!drawing.transitions[position].isPinned && (std::ranges::any_of(connection.sources, isMoved) ||
                                                        std::ranges::any_of(connection.targets, isMoved))) {
            continue;
        }
        const LabelFrame frame(index.tree(), connection,
                               drawing.states[connection.home].origin + shiftOf(connection.home), boxOf);
        pinLabel(layout, drawing, position, frame, by);
    }
}

/// A label that now lies in another container finds a new place there.
void forgetUprootedLabels(Chart& chart, const Drawing& before) {
    const ChartIndex index(chart);
    const std::vector<Connection> connections = connectionsOf(index);
    for (std::size_t position = 0; position < std::min(connections.size(), before.connections.size());
         ++position) {
        const Id& id = before.transitions[position].id;
        const Connection& was = before.connections[position];
        const Connection& now = connections[position];
        if (!was.isRows() && !now.isRows() && !was.leavesPage &&
            before.states[was.home].id != index.state(now.home).id) {
            forgetRoute(chart.layout, id);
        }
    }
}

} // namespace

void setOrigin(Placements& layout, const Id& id, Point origin) {
    Placement placement = placementIn(layout, id);
    placement.x = origin.x;
    placement.y = origin.y;
    storePlacement(layout, id, std::move(placement));
}

void setOrigin(Chart& chart, const Id& id, Point origin) {
    setOrigin(chart.layout, id, origin);
}

void pinChildren(Chart& chart, const ChartIndex& index, const Drawing& drawing, StateIndex level) {
    for (const StateIndex child : index.tree().children(level)) {
        if (const StateShape& shape = drawing.states[child]; !shape.isHidden) {
            setOrigin(chart, shape.id, shape.origin - drawing.states[level].origin);
        }
    }
    for (const NoteShape& note : drawing.notes) {
        if (note.home == level) {
            putNoteIn(chart.layout, note.id, drawing.states[level], note.box.corner());
        }
    }
}

void makeWay(Chart& chart, const ChartIndex& index, const Drawing& drawing, StateIndex level, const Rect& box,
             const std::unordered_set<Id>& kept) {
    std::vector<const StateShape*> covered;
    RectIndex taken;
    taken.add(box);
    for (const StateIndex child : index.tree().children(level)) {
        const StateShape& shape = drawing.states[child];
        if (kept.contains(shape.id)) {
            continue;
        }
        if (shape.box.overlaps(box.grown(metrics::stateToState))) {
            covered.push_back(&shape);
        } else {
            taken.add(shape.box);
        }
    }
    for (const StateShape* shape : covered) {
        const Rect free = taken.nearestFree(shape->box, metrics::roomyGap);
        taken.add(free);
        placeCorner(chart.layout, index, drawing, shape->id, free.corner());
    }
}

std::vector<Rect> boxesIn(const ChartIndex& index, const Drawing& drawing, StateIndex level,
                          const std::unordered_set<Id>& skipped) {
    std::vector<Rect> boxes;
    for (const StateIndex child : index.tree().children(level)) {
        if (const StateShape& shape = drawing.states[child]; !shape.isHidden && !skipped.contains(shape.id)) {
            boxes.push_back(shape.box);
        }
    }
    for (const NoteShape& note : drawing.notes) {
        if (note.home == level && !skipped.contains(note.id)) {
            boxes.push_back(note.box);
        }
    }
    return boxes;
}

std::optional<Rect> drawnBox(const ChartIndex& index, const Drawing& drawing, const Id& id) {
    if (const StateIndex state = index.indexOf(id); state > rootState) {
        const StateShape& shape = drawing.states[state];
        return shape.isHidden || state == drawing.page ? std::nullopt : std::optional(shape.box);
    }
    const auto note = std::ranges::find(drawing.notes, id, &NoteShape::id);
    return note == drawing.notes.end() ? std::nullopt : std::optional(note->box);
}

StateIndex holderOf(const ChartIndex& index, const Id& id) {
    const StateIndex state = index.indexOf(id);
    return state > rootState ? index.tree().parent(state) : holderOfNote(index, id);
}

void placeCorner(Placements& layout, const ChartIndex& index, const Drawing& drawing, const Id& id,
                 Point corner) {
    const StateShape& holder = drawing.states[holderOf(index, id)];
    if (const StateIndex state = index.indexOf(id); state > rootState) {
        const StateShape& shape = drawing.states[state];
        setOrigin(layout, id, shape.origin + corner - shape.box.corner() - holder.origin);
    } else {
        putNoteIn(layout, id, holder, corner);
    }
}

StateIndex stateAt(const ChartIndex& index, const Drawing& drawing, Point point,
                   const std::unordered_set<Id>& skipped) {
    const StateTree& tree = index.tree();
    StateIndex found = drawing.page;
    for (StateIndex state = found + 1; state < tree.end(found);) {
        const StateShape& shape = drawing.states[state];
        if (shape.box.contains(point) && !shape.isHidden && !skipped.contains(shape.id)) {
            found = state++;
        } else {
            state = tree.end(state);
        }
    }
    return found;
}

bool acceptsChildren(const State& state) {
    return (state.kind == StateKind::Ordinary || state.kind == StateKind::Parallel) &&
           state.includedChart.empty();
}

bool isCarried(const ChartIndex& index, const std::unordered_set<Id>& ids, StateIndex state) {
    while (state > rootState && !ids.contains(index.state(state).id)) {
        state = index.tree().parent(state);
    }
    return state > rootState;
}

std::vector<StateIndex> outermostStates(const ChartIndex& index, const std::unordered_set<Id>& ids) {
    std::vector<StateIndex> states;
    for (const Id& id : ids) {
        const StateIndex state = index.indexOf(id);
        if (state > rootState && !isCarried(index, ids, index.tree().parent(state))) {
            states.push_back(state);
        }
    }
    std::ranges::sort(states);
    return states;
}

std::vector<DrawnBox> outermostBoxes(const ChartIndex& index, const Drawing& drawing,
                                     const std::unordered_set<Id>& ids) {
    std::vector<DrawnBox> boxes;
    for (const StateIndex state : outermostStates(index, ids)) {
        const Id& id = index.state(state).id;
        if (const std::optional<Rect> box = drawnBox(index, drawing, id)) {
            boxes.push_back({id, *box});
        }
    }
    for (const NoteShape& note : drawing.notes) {
        if (ids.contains(note.id) && !isCarried(index, ids, holderOfNote(index, note.id))) {
            boxes.push_back({note.id, note.box});
        }
    }
    return boxes;
}

void moveWithin(Placements& layout, const ChartIndex& index, const Drawing& drawing,
                const std::unordered_set<Id>& ids, Point by) {
    for (const DrawnBox& moved : outermostBoxes(index, drawing, ids)) {
        placeCorner(layout, index, drawing, moved.id, moved.box.corner() + by);
    }
    moveLabels(layout, index, drawing, ids, by);
}

Chart withLevelsPinned(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids) {
    Chart chart = index.chart();
    std::unordered_set<StateIndex> pinnedLevels;
    for (const StateIndex state : outermostStates(index, ids)) {
        if (const StateIndex level = index.tree().parent(state); pinnedLevels.insert(level).second) {
            pinChildren(chart, index, drawing, level);
        }
    }
    return chart;
}

Chart withMoved(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                Point by) {
    Chart chart = withLevelsPinned(index, drawing, ids);
    moveWithin(chart.layout, index, drawing, ids, by);
    return chart;
}

Result<Chart> withDropped(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                          Point by, std::optional<StateIndex> parent) {
    std::vector<StateIndex> states = outermostStates(index, ids);
    std::erase_if(states, [&](StateIndex state) { return !drawnBox(index, drawing, index.state(state).id); });
    Chart chart = withMoved(index, drawing, ids, by);
    if (parent && *parent != rootState && index.tree().isLeaf(*parent) && !states.empty()) {
        const Rect all = boundsOf(states, [&](StateIndex state) { return drawing.states[state].box; });
        by = firstChildCorner(drawing.states[*parent]) - all.corner();
    }
    std::unordered_map<StateIndex, RectIndex> takenByLevel;
    for (const StateIndex state : states) {
        const StateShape& shape = drawing.states[state];
        const StateIndex level = parent.value_or(index.tree().parent(state));
        if (!takenByLevel.contains(level)) {
            takenByLevel[level] = childBoxes(index, drawing, level, ids);
        }
        RectIndex& taken = takenByLevel[level];
        Rect box = shape.box.moved(by);
        box = taken.isFree(box.grown(metrics::stateToState)) ? box
                                                             : taken.nearestFree(box, metrics::settledGap);
        taken.add(box);
        setOrigin(chart, shape.id,
                  shape.origin + box.corner() - shape.box.corner() - drawing.states[level].origin);
        if (level != index.tree().parent(state)) {
            Result<Chart> nested = moveState(ChartIndex(chart), shape.id, drawing.states[level].id);
            if (!nested) {
                return nested;
            }
            chart = std::move(*nested);
        }
    }
    if (parent) {
        forgetUprootedLabels(chart, drawing);
    }
    return chart;
}

} // namespace statewick::inline drawings
