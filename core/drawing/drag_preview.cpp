#include "core/drawing/drag_preview.h"

#include "core/chart/edits/placement_edits.h"
#include "core/drawing/arrangement.h"
#include "core/drawing/contents.h"
#include "core/drawing/edge_lines.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/label_text.h"
#include "core/drawing/metrics.h"
#include "core/drawing/routing/edge_routing.h"

#include <algorithm>
#include <utility>

namespace statewick::inline drawings {
namespace {

/// The rest may cover something until the drop.
constexpr std::size_t mostLabelsThatFindRoom = 24;
constexpr int roomSearchRadius = 300;

void moveWhole(TransitionShape& shape, Point by) {
    moveLabel(shape, by);
    for (LineShape& line : shape.lines) {
        line.move(by);
    }
    shape.reserved = shape.reserved.moved(by);
    shape.extent = shape.extent.moved(by);
}

std::pair<std::optional<int>, std::optional<int>> givenSize(const Placement& placement) {
    return {placement.width, placement.height};
}

/// The origin stays, and with it all that the state holds.
void resizeShape(StateShape& shape, const Placement& placement, Point placedAt) {
    const Rect natural = shape.leastBox.moved(Point() - (shape.isContainer ? placedAt : shape.origin));
    shape.box = sizedBy(&placement, natural).moved(placedAt);
}

} // namespace

DragPreview::DragPreview(const ChartIndex& index, const Drawing& before)
    : m_index(index), m_before(before), m_shown(before), m_isLifted(before.transitions.size()) {}

Rect DragPreview::show(const Placements& layout, const std::unordered_set<Id>& changed) {
    const Rect lastArea = touchedArea();
    restore();
    moveStates(layout, changed);
    moveNotes(layout, changed);
    m_touchedTransitions = transitionsToRedraw(changed);
    std::vector<int> lifted;
    for (const int transition : m_touchedTransitions) {
        const Connection& connection = m_before.connections[transition];
        TransitionShape& shape = m_shown.transitions[transition];
        const auto keepsItsPlacement = [&] {
            const Id key = placementIdOf(m_shown, transition);
            return !changed.contains(shape.id) ||
                   placementIn(m_index.chart().layout, key) == placementIn(layout, key);
        };
        if (shape.isRows) {
            moveRows(transition);
        } else if (const std::optional<Point> shift = commonShift(connection); shift && keepsItsPlacement()) {
            moveWhole(shape, *shift);
            m_shown.transitionExtents.set(transition, shape.extent);
        } else {
            m_isLifted[transition] = true;
            lifted.push_back(transition);
        }
    }
    for (const int transition : lifted) {
        m_shown.transitions[transition].isPinned =
            pinsLabel(frameIn(m_index.tree(), m_shown, transition), m_shown.connections[transition],
                      layout.find(placementIdOf(m_shown, transition)));
    }
    for (std::size_t number = 0; number < std::min(m_touchedStates.size(), mostLabelsThatFindRoom);
         ++number) {
        const StateIndex state = m_touchedStates[number];
        if (!isTouched(m_index.tree().parent(state))) {
            liftWhatCrosses(m_shown.states[state].box, m_index.tree().parent(state), lifted);
        }
    }
    std::stable_partition(lifted.begin(), lifted.end(),
                          [this](int transition) { return m_shown.transitions[transition].isPinned; });
    for (std::size_t number = 0; number < lifted.size(); ++number) {
        const int transition = lifted[number];
        const Placement* placement = layout.find(placementIdOf(m_shown, transition));
        placeLabel(transition, placement, number < mostLabelsThatFindRoom);
        resetLines(m_index.tree(), m_shown, transition, placement);
        if (m_shown.transitions[transition].isPinned && number < mostLabelsThatFindRoom) {
            liftWhatCrosses(m_shown.transitions[transition].reserved, m_shown.connections[transition].home,
                            lifted);
        }
    }
    std::ranges::copy(routeQuickly(m_index.tree(), m_shown, lifted),
                      std::back_inserter(m_touchedTransitions));
    return lastArea == Rect() ? touchedArea() : lastArea.united(touchedArea());
}

std::vector<int> DragPreview::transitionsToRedraw(const std::unordered_set<Id>& changed) const {
    const auto touches = [this](const std::vector<StateIndex>& ends) {
        return std::ranges::any_of(ends, [this](StateIndex end) { return isTouched(end); });
    };
    // A line reaches the border of its state, so only the transitions there can have moved.
    const Rect left =
        boundsOf(m_touchedStates, [this](StateIndex state) { return m_before.states[state].box; });
    std::vector<int> found = m_before.transitionsIn(left.grown(metrics::labelToState));
    std::erase_if(found, [&](int transition) {
        const Connection& connection = m_before.connections[transition];
        return !touches(connection.sources) && !touches(connection.targets);
    });
    for (const Id& id : changed) {
        const int transition = m_index.positionOf(id);
        if (transition >= 0 && !m_before.transitions[transition].isHidden) {
            found.push_back(transition);
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

void DragPreview::liftWhatCrosses(const Rect& box, StateIndex level, std::vector<int>& lifted) {
    for (const int transition : m_shown.transitionsIn(box)) {
        const TransitionShape& shape = m_shown.transitions[transition];
        const auto crosses = [&](const LineShape& line) {
            return std::ranges::any_of(segmentsOf(line.points),
                                       [&](const Rect& piece) { return piece.overlaps(box); });
        };
        if (lifted.size() < mostLabelsThatFindRoom && !shape.isRows &&
            m_index.tree().isAtOrInside(level, m_shown.connections[transition].home) &&
            std::ranges::count(m_touchedTransitions, transition) == 0 &&
            (shape.labelArea().overlaps(box) || std::ranges::any_of(shape.lines, crosses))) {
            m_isLifted[transition] = true;
            lifted.push_back(transition);
            m_touchedTransitions.push_back(transition);
        }
    }
}

void DragPreview::restore() {
    for (const StateIndex state : std::exchange(m_touchedStates, {})) {
        m_shown.states[state] = m_before.states[state];
        m_shown.stateBoxes.set(state, m_before.states[state].box);
    }
    for (const int transition : std::exchange(m_touchedTransitions, {})) {
        m_shown.transitions[transition] = m_before.transitions[transition];
        m_shown.transitionExtents.set(transition, m_before.transitions[transition].extent);
    }
    m_shown.notes = m_before.notes;
}

void DragPreview::moveStates(const Placements& layout, const std::unordered_set<Id>& changed) {
    const StateTree& tree = m_index.tree();
    std::vector<StateIndex> named;
    for (const Id& id : changed) {
        if (const StateIndex state = m_index.indexOf(id);
            state != noState && !m_before.states[state].isHidden && state != rootState) {
            named.push_back(state);
        }
    }
    std::ranges::sort(named);
    for (const StateIndex outermost : named) {
        for (StateIndex state = outermost; state < tree.end(outermost) && !isTouched(state); ++state) {
            StateShape& shape = m_shown.states[state];
            const Placement* placement =
                std::ranges::binary_search(named, state) ? layout.find(shape.id) : nullptr;
            const StateIndex parent = tree.parent(state);
            const Point origin = placesState(placement)
                                     ? m_shown.states[parent].origin + Point{clampCoordinate(*placement->x),
                                                                             clampCoordinate(*placement->y)}
                                     : shape.origin + shiftOf(parent);
            if (placement &&
                givenSize(*placement) != givenSize(placementIn(m_index.chart().layout, shape.id))) {
                resizeShape(shape, *placement, origin);
            } else {
                shape.box = shape.box.moved(origin - shape.origin);
                shape.origin = origin;
            }
            shape.isCarried = true;
            m_shown.stateBoxes.set(state, shape.box);
            m_touchedStates.push_back(state);
        }
    }
}

void DragPreview::moveNotes(const Placements& layout, const std::unordered_set<Id>& changed) {
    for (NoteShape& note : m_shown.notes) {
        const Placement* placement = changed.contains(note.id) ? layout.find(note.id) : nullptr;
        if (placesState(placement)) {
            note = measureNote(m_index, note.id, *placement);
            note.box = note.box.moved(m_shown.states[note.home].origin +
                                      Point{clampCoordinate(*placement->x), clampCoordinate(*placement->y)});
        } else {
            note.box = note.box.moved(shiftOf(note.home));
        }
    }
}

std::optional<Point> DragPreview::commonShift(const Connection& connection) const {
    std::optional<Point> common;
    for (const std::vector<StateIndex>* ends : {&connection.sources, &connection.targets}) {
        for (const StateIndex end : *ends) {
            common = common.value_or(shiftOf(end));
            if (m_before.states[end].box.moved(*common) != m_shown.states[end].box) {
                return std::nullopt;
            }
        }
    }
    return common;
}

void DragPreview::moveRows(int transition) {
    TransitionShape& shape = m_shown.transitions[transition];
    const std::vector<StateIndex>& sources = m_shown.connections[transition].sources;
    for (std::size_t source = 0; source < sources.size(); ++source) {
        Rect& row = shape.labels[source].box;
        row = rowIn(m_shown.states[sources[source]],
                    row.moved(Point() - m_before.states[sources[source]].box.corner()));
    }
    m_shown.measureTransition(transition);
}

void DragPreview::placeLabel(int transition, const Placement* placement, bool findsRoom) {
    const StateTree& tree = m_index.tree();
    const Connection& connection = m_shown.connections[transition];
    TransitionShape& shape = m_shown.transitions[transition];
    const LabelFrame frame = frameIn(tree, m_shown, transition);
    if (const int width = shape.isPinned ? shape.wrapWidth : metrics::labelTextWidth;
        width != shape.wrapWidth) {
        shape.wrapWidth = width;
        shape.labels = {labelOf(shape.words, shape.labels.front().priority, width)};
    }
    Rect area = preferredLabelBox(frame, connection, placement, sizeWithPills(shape))
                    .value_or(shape.labelArea().moved(shiftOf(connection.home)));
    if (findsRoom) {
        const Rect near = area.grown(roomSearchRadius);
        RectIndex taken;
        int stateCount = 0;
        for (const StateIndex state : m_shown.statesIn(near)) {
            if (tree.parent(state) == connection.home) {
                taken.add(keptClear(m_shown.states[state].box));
                ++stateCount;
            }
        }
        for (const int other : m_shown.transitionsIn(near)) {
            const bool yields = shape.isPinned && !m_shown.transitions[other].isPinned;
            if (!m_isLifted[other] && !yields && m_shown.connections[other].home == connection.home) {
                taken.add(m_shown.transitions[other].reserved);
            }
        }
        area = shape.isPinned && pinnedLabelFits(taken, stateCount, area) ? area
                                                                          : roomForLabel(taken, frame, area);
    }
    putLabel(
        connection, area,
        readsBackward(tree, connection, area, [this](StateIndex end) { return m_shown.states[end].box; }),
        shape);
    shape.extent = shape.reserved = area;
    m_shown.transitionExtents.set(transition, area);
    m_isLifted[transition] = false;
}

Rect DragPreview::touchedArea() const {
    std::optional<Rect> area;
    const auto add = [&](const Rect& was, const Rect& now) {
        area = area.value_or(was).united(was).united(now);
    };
    for (const StateIndex state : m_touchedStates) {
        add(m_before.states[state].box, m_shown.states[state].box);
    }
    for (const int transition : m_touchedTransitions) {
        add(m_before.transitions[transition].extent, m_shown.transitions[transition].extent);
    }
    for (std::size_t note = 0; note < m_shown.notes.size(); ++note) {
        if (m_shown.notes[note] != m_before.notes[note]) {
            add(m_before.notes[note].box, m_shown.notes[note].box);
        }
    }
    return area.value_or(Rect());
}

} // namespace statewick::inline drawings
