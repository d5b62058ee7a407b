#include "core/drawing/routing/route_reuse.h"

#include "core/drawing/edge_lines.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/routing/changed_areas.h"

namespace statewick::inline drawings {
namespace {

/// By how much a transition has moved along with its ends. Nothing if they have moved apart, or it has
/// changed.
std::optional<Point> shiftSince(const Drawing& drawing, int transition, const Drawing& before, int earlier) {
    const TransitionShape& shape = drawing.transitions[transition];
    const TransitionShape& old = before.transitions[earlier];
    const std::vector<Leg> legs = legsOf(drawing, transition);
    const std::vector<Leg> oldLegs = legsOf(before, earlier);
    if (legs.empty() || legs.size() != oldLegs.size() || shape.isPinned != old.isPinned ||
        shape.pills.size() != old.pills.size()) {
        return std::nullopt;
    }
    const Point shift =
        drawing.states[legs.front().state].box.corner() - before.states[oldLegs.front().state].box.corner();
    const auto isShifted = [shift](Point now, Point then) { return now == then + shift; };
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        const LineShape& line = shape.lines[legs[leg].line];
        const LineShape& oldLine = old.lines[legs[leg].line];
        if (line.isArrow != oldLine.isArrow || oldLine.points.empty() ||
            !std::ranges::equal(line.bends, oldLine.bends, isShifted) ||
            before.states[oldLegs[leg].state].box.moved(shift) != drawing.states[legs[leg].state].box) {
            return std::nullopt;
        }
    }
    const LabelShape& label = shape.labels.front();
    const bool hasItsLabel =
        shape.isPinned
            ? label.box == old.labels.front().box.moved(shift)
            : shape.words == old.words && label.priority == old.labels.front().priority &&
                  std::ranges::equal(shape.pills, old.pills, {}, &PillShape::text, &PillShape::text);
    return hasItsLabel ? std::optional(shift) : std::nullopt;
}

void carryOver(TransitionShape& shape, const TransitionShape& old, Point shift) {
    if (!shape.isPinned) {
        shape.labels = old.labels;
        shape.pills = old.pills;
        shape.wrapWidth = old.wrapWidth;
        moveLabel(shape, shift);
    }
    for (std::size_t number = shape.isPinned ? shape.pills.size() : 0; number < shape.lines.size();
         ++number) {
        LineShape& line = shape.lines[number];
        line.points = old.lines[number].points;
        line.bends = old.lines[number].bends;
        line.junctions = old.lines[number].junctions;
        line.move(shift);
    }
}

/// As a wildcard is that stays in its state.
bool isSameWithoutLines(const TransitionShape& shape, const TransitionShape& old) {
    return shape.lines.size() == shape.pills.size() && shape.extent == old.extent;
}

/// The room that labels have taken so far. Few large charts have a loose one, so it is listed only then.
class LabelRooms {
public:
    LabelRooms(const StateTree& tree, const Drawing& drawing) : m_tree(tree), m_drawing(drawing) {}

    /// False if a label in `area` would stick out of its home, or cover something.
    bool take(StateIndex home, const Rect& area);

private:
    const StateTree& m_tree;
    const Drawing& m_drawing;
    std::optional<RectIndex> m_taken;
};

bool LabelRooms::take(StateIndex home, const Rect& area) {
    if (!m_taken) {
        m_taken.emplace();
        for (const TransitionShape& shape : m_drawing.transitions) {
            if (shape.isPinned && !shape.isHidden) {
                m_taken->add(shape.labelArea());
            }
        }
        for (const NoteShape& note : m_drawing.notes) {
            m_taken->add(note.box);
        }
    }
    const bool isFree = m_taken->isFree(area) && isClearOfStates(m_tree, m_drawing, home, area);
    if (isFree) {
        m_taken->add(area);
    }
    return isFree;
}

struct KeptRoute {
    const TransitionShape* old;
    /// -1 if it is gone.
    int transition;
    /// Nothing if the route is of no use.
    std::optional<Point> shift;
};

void dropThoseNearChanges(std::vector<KeptRoute>& kept, const ChartIndex& index, const Drawing& drawing,
                          const Drawing& before) {
    ChangedAreas areas(index, drawing, before);
    std::vector<bool> isAccountedFor(drawing.transitions.size());
    for (const auto& [old, transition, shift] : kept) {
        if (transition >= 0 && (shift || isSameWithoutLines(drawing.transitions[transition], *old) ||
                                (!old->isPinned && areas.hasMovedEnd(drawing.connections[transition]) &&
                                 !drawing.transitions[transition].isPinned))) {
            isAccountedFor[transition] = true;
        } else {
            areas.addGone(*old);
        }
    }
    for (int transition = 0; transition < std::ssize(drawing.transitions); ++transition) {
        const TransitionShape& shape = drawing.transitions[transition];
        if (!isAccountedFor[transition] && !shape.isRows && !shape.isHidden) {
            areas.addComing(drawing, transition);
        }
    }
    for (KeptRoute& route : kept) {
        route.shift = route.shift && areas.areNear(*route.old, *route.shift) ? std::nullopt : route.shift;
    }
}

} // namespace

std::vector<int> reuseRoutes(const ChartIndex& index, Drawing& drawing, const Drawing& before, Reuse reuse) {
    std::vector<KeptRoute> kept;
    for (int earlier = 0; earlier < std::ssize(before.transitions); ++earlier) {
        const TransitionShape& old = before.transitions[earlier];
        const int transition = index.positionOf(old.id);
        kept.push_back({&old, transition,
                        transition < 0 ? std::nullopt : shiftSince(drawing, transition, before, earlier)});
    }
    if (reuse == Reuse::FarFromChanges && !kept.empty()) {
        dropThoseNearChanges(kept, index, drawing, before);
    }
    LabelRooms rooms(index.tree(), drawing);
    for (const auto& [old, transition, shift] : kept) {
        if (shift && (old->isPinned ||
                      rooms.take(drawing.connections[transition].home, old->labelArea().moved(*shift)))) {
            carryOver(drawing.transitions[transition], *old, *shift);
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
