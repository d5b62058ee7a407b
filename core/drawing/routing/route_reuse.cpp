#include "core/drawing/routing/route_reuse.h"

#include "core/drawing/edge_lines.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/rect_index.h"

namespace statewick::inline drawings {
namespace {

/// A transition as it was, moved along with its ends. Nothing if they or its text have changed.
std::optional<TransitionShape> carriedOver(const Drawing& drawing, int transition, const Drawing& before,
                                           int earlier) {
    const TransitionShape& shape = drawing.transitions[transition];
    const TransitionShape& old = before.transitions[earlier];
    const std::vector<Leg> legs = legsOf(drawing, transition);
    const std::vector<Leg> oldLegs = legsOf(before, earlier);
    if (legs.empty() || legs.size() != oldLegs.size() || shape.isPinned != old.isPinned ||
        shape.words != old.words || shape.labels.front().priority != old.labels.front().priority ||
        !std::ranges::equal(shape.pills, old.pills, {}, &PillShape::text, &PillShape::text)) {
        return std::nullopt;
    }
    const Point shift =
        drawing.states[legs.front().state].box.corner() - before.states[oldLegs.front().state].box.corner();
    TransitionShape carried = old;
    moveLabel(carried, shift);
    for (LineShape& line : carried.lines) {
        line.move(shift);
    }
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        const LineShape& line = shape.lines[legs[leg].line];
        LineShape& kept = carried.lines[legs[leg].line];
        if (line.isArrow != kept.isArrow || line.bends != kept.bends || kept.points.empty() ||
            before.states[oldLegs[leg].state].box.moved(shift) != drawing.states[legs[leg].state].box) {
            return std::nullopt;
        }
        kept.state = line.state;
        kept.priority = line.priority;
    }
    if (shape.isPinned && carried.labelArea() != shape.labelArea()) {
        return std::nullopt;
    }
    carried.colour = shape.colour;
    carried.reserved = shape.reserved;
    return carried;
}

/// Whether a label in `area` would be inside its home, and cover no state or note.
bool isClearOfStates(const StateTree& tree, const Drawing& drawing, StateIndex home, const Rect& area) {
    Rect inside = drawing.states[home].box;
    inside.top += drawing.states[home].header.height;
    return (home == drawing.page || inside.contains(area)) &&
           std::ranges::all_of(drawing.statesIn(area),
                               [&](StateIndex state) { return tree.isAtOrInside(home, state); }) &&
           std::ranges::none_of(drawing.notes,
                                [&](const NoteShape& note) { return note.box.overlaps(area); });
}

} // namespace

std::vector<int> reuseRoutes(const ChartIndex& index, Drawing& drawing, const Drawing& before) {
    std::optional<RectIndex> labels;
    const auto takesRoom = [&](int transition, const Rect& area) {
        if (!labels) {
            labels.emplace();
            for (const TransitionShape& shape : drawing.transitions) {
                if (shape.isPinned && !shape.isHidden) {
                    labels->add(shape.labelArea());
                }
            }
        }
        const bool isFree =
            labels->isFree(area) &&
            isClearOfStates(index.tree(), drawing, drawing.connections[transition].home, area);
        if (isFree) {
            labels->add(area);
        }
        return isFree;
    };
    for (int earlier = 0; earlier < std::ssize(before.transitions); ++earlier) {
        const int transition = index.positionOf(before.transitions[earlier].id);
        std::optional<TransitionShape> carried =
            transition < 0 ? std::nullopt : carriedOver(drawing, transition, before, earlier);
        if (carried && (carried->isPinned || takesRoom(transition, carried->labelArea()))) {
            drawing.transitions[transition] = std::move(*carried);
            drawing.measureTransition(transition);
        }
    }
    std::vector<int> lacking;
    for (int transition = 0; transition < std::ssize(drawing.transitions); ++transition) {
        if (std::ranges::any_of(drawing.transitions[transition].lines,
                                [](const LineShape& line) { return line.points.empty(); })) {
            lacking.push_back(transition);
        }
    }
    return lacking;
}

} // namespace statewick::inline drawings
