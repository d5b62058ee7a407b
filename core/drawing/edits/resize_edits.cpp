#include "core/drawing/edits/resize_edits.h"

#include "core/chart/edits/placement_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/metrics.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

/// What is needed of `box`. A note also grows downward to hold its text.
Rect leastBoxIn(const Rect& box, const ChartIndex& index, const Drawing& drawing, const Id& id) {
    const StateIndex state = index.indexOf(id);
    if (state <= rootState) {
        return Rect::at(box.corner(), {metrics::narrowestNote, metrics::smallestCard.height});
    }
    const StateShape& shape = drawing.states[state];
    return shape.isContainer ? shape.leastBox : Rect::at(box.corner(), shape.leastBox.size());
}

void shiftRoute(Placements& layout, const Id& transition, Point by) {
    Placement placement = placementIn(layout, transition);
    if (placement.along && placement.across) {
        placement.along = *placement.along + by.x;
        placement.across = *placement.across + by.y;
    }
    for (Bend& bend : placement.bends) {
        bend.along += by.x;
        bend.across += by.y;
    }
    storePlacement(layout, transition, std::move(placement));
}

/// Keeps what a state holds where it is drawn, now that the state has a new origin.
void countContentsFrom(Point origin, Placements& layout, const ChartIndex& index, const Drawing& drawing,
                       StateIndex state) {
    for (const StateIndex child : index.tree().children(state)) {
        setOrigin(layout, drawing.states[child].id, drawing.states[child].origin - origin);
    }
    for (const NoteShape& note : drawing.notes) {
        if (note.home == state) {
            setOrigin(layout, note.id, note.box.corner() - origin);
        }
    }
    // A label with no end inside has only the origin to go by.
    for (const int transition : drawing.transitionsIn(drawing.states[state].box)) {
        if (drawing.connections[transition].home == state &&
            !frameIn(index.tree(), drawing, transition).hasEnds()) {
            shiftRoute(layout, placementIdOf(drawing, transition), drawing.states[state].origin - origin);
        }
    }
}

} // namespace

std::optional<Rect> resizableBox(const ChartIndex& index, const Drawing& drawing, const Id& id) {
    const StateIndex state = index.indexOf(id);
    return state != noState && drawing.states[state].isCollapsed ? std::nullopt
                                                                 : drawnBox(index, drawing, id);
}

Rect innermostSides(const ChartIndex& index, const Drawing& drawing, const Id& id) {
    const Rect box = drawnBox(index, drawing, id).value_or(Rect());
    const Rect least = leastBoxIn(box, index, drawing, id);
    if (const StateIndex state = index.indexOf(id); state > rootState && drawing.states[state].isContainer) {
        return least;
    }
    return {box.right - least.width(), box.bottom - least.height(), least.right, least.bottom};
}

void resizeWithin(Placements& layout, const ChartIndex& index, const Drawing& drawing, const Id& id,
                  const Rect& box) {
    const std::optional<Rect> before = resizableBox(index, drawing, id);
    if (!before || box == *before) {
        return;
    }
    setOrigin(layout, id, box.corner() - drawing.states[holderOf(index, id)].origin);
    Placement placement = placementIn(layout, id);
    // A state that is as small as it can be goes back to following its contents.
    const auto stored = [&](int length, int leastLength) {
        return length > leastLength || placement.noteText ? std::optional(std::max(length, leastLength))
                                                          : std::nullopt;
    };
    const Rect least = leastBoxIn(box, index, drawing, id);
    // A note's height follows its text until it is pulled.
    if (!placement.noteText || box.width() != before->width()) {
        placement.width = stored(box.width(), least.width());
    }
    if (!placement.noteText || box.height() != before->height()) {
        placement.height = stored(box.height(), least.height());
    }
    storePlacement(layout, id, std::move(placement));
}

Chart withResized(const ChartIndex& index, const Drawing& drawing, const Id& id, const Rect& box) {
    Chart chart = withLevelsPinned(index, drawing, {id});
    if (resizableBox(index, drawing, id).value_or(box) == box) {
        return chart;
    }
    resizeWithin(chart.layout, index, drawing, id, box);
    if (const StateIndex state = index.indexOf(id); state > rootState) {
        countContentsFrom(box.corner(), chart.layout, index, drawing, state);
        makeWay(chart, index, drawing, index.tree().parent(state), box, {id});
    }
    return chart;
}

Chart withSizesFitted(Chart chart, const std::unordered_set<Id>& ids) {
    for (const Id& id : ids) {
        Placement placement = placementIn(chart.layout, id);
        if (placement.along) {
            continue;
        }
        placement.width = placement.height = std::nullopt;
        storePlacement(chart.layout, id, std::move(placement));
    }
    return chart;
}

} // namespace statewick::inline drawings
