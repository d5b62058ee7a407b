#include "core/layout/drag_preview.h"

#include "core/chart/placement_edits.h"
#include "core/layout/arrangement.h"
#include "core/layout/contents.h"
#include "core/layout/edge_lines.h"
#include "core/layout/edge_routing.h"
#include "core/layout/label_placing.h"
#include "core/layout/metrics.h"

#include <algorithm>
#include <utility>

namespace statewick {
namespace {

/// The rest may cover something until the drop.
constexpr std::size_t mostLabelsThatFindRoom = 24;
constexpr int roomSearchRadius = 300;

void moveWhole(TransitionShape& shape, Point by) {
    moveLabel(shape, by);
    for (LineShape& line : shape.lines) {
        for (std::vector<Point>* points : {&line.points, &line.bends}) {
            std::ranges::transform(*points, points->begin(), [by](Point point) { return point + by; });
        }
    }
    shape.extent = shape.extent.moved(by);
}

} // namespace

DragPreview::DragPreview(const ChartIndex& index, const Drawing& before)
    : m_index(index), m_before(before), m_shown(before), m_isLifted(before.transitions.size()) {}

Rect DragPreview::show(const Placements& layout, const std::unordered_set<Id>& changed) {
    const Rect lastArea = touchedArea();
    restore();
    moveStates(layout, changed);
    moveNotes(layout, changed);
    for (const Id& id : changed) {
        if (const int transition = m_index.positionOf(id); transition >= 0) {
            m_isLifted[transition] = true;
        }
    }
    const auto touches = [this](const std::vector<StateIndex>& ends) {
        return std::ranges::any_of(ends, [this](StateIndex end) { return isTouched(end); });
    };
    std::vector<int> lifted;
    for (int transition = 0; transition < std::ssize(m_shown.transitions); ++transition) {
        const Connection& connection = m_before.connections[transition];
        TransitionShape& shape = m_shown.transitions[transition];
        const bool isChanged = m_isLifted[transition];
        m_isLifted[transition] = false;
        if (shape.isHidden || !(isChanged || touches(connection.sources) || touches(connection.targets))) {
            continue;
        }
        m_touchedTransitions.push_back(transition);
        const auto keepsItsPlacement = [&] {
            const Id key = placementIdOf(m_shown, transition);
            return !isChanged || placementIn(m_index.chart().layout, key) == placementIn(layout, key);
        };
        if (shape.isRows) {
            moveRows(transition);
        } else if (const std::optional<Point> shift = commonShift(connection); shift && keepsItsPlacement()) {
            moveWhole(shape, *shift);
        } else {
            m_isLifted[transition] = true;
            lifted.push_back(transition);
        }
    }
    for (std::size_t number = 0; number < lifted.size(); ++number) {
        const int transition = lifted[number];
        const Placement* placement = layout.find(placementIdOf(m_shown, transition));
        placeLabel(transition, placement, number < mostLabelsThatFindRoom);
        resetLines(m_index.tree(), m_shown, transition, placement);
    }
    routeQuickly(m_index.tree(), m_shown, lifted);
    return lastArea == Rect() ? touchedArea() : lastArea.united(touchedArea());
}

void DragPreview::restore() {
    for (const StateIndex state : std::exchange(m_touchedStates, {})) {
        m_shown.states[state] = m_before.states[state];
    }
    for (const int transition : std::exchange(m_touchedTransitions, {})) {
        m_shown.transitions[transition] = m_before.transitions[transition];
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
                                     ? m_shown.states[parent].origin +
                                           Point{withinReach(*placement->x), withinReach(*placement->y)}
                                     : shape.origin + shiftOf(parent);
            shape.box = shape.box.moved(origin - shape.origin);
            if (placement && !shape.isCollapsed) {
                shape.box = sizedBy(placement, Rect::at(shape.box.corner(), shape.leastSize));
            }
            shape.origin = origin;
            shape.isCarried = true;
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
                                      Point{withinReach(*placement->x), withinReach(*placement->y)});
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
    shape.measure();
}

void DragPreview::placeLabel(int transition, const Placement* placement, bool findsRoom) {
    const StateTree& tree = m_index.tree();
    const Connection& connection = m_shown.connections[transition];
    TransitionShape& shape = m_shown.transitions[transition];
    int lane = 0;
    if (findsRoom && !placesLabel(placement) && joinsTwo(connection)) {
        lane = static_cast<int>(std::count_if(m_shown.connections.begin(),
                                              m_shown.connections.begin() + transition,
                                              [&](const Connection& other) {
                                                  return other.home == connection.home && joinsTwo(other) &&
                                                         pairOf(other) == pairOf(connection);
                                              }));
    }
    Rect area = wishOfLabel(frameIn(tree, m_shown, transition), placement, sizeWithPills(shape), lane)
                    .value_or(shape.labelArea().moved(shiftOf(connection.home)));
    if (findsRoom) {
        const Rect near = area.grown(roomSearchRadius);
        RectIndex taken;
        for (StateIndex child = connection.home + 1; child < tree.end(connection.home);
             child = tree.end(child)) {
            if (m_shown.states[child].box.overlaps(near)) {
                taken.add(keptClear(m_shown.states[child].box));
            }
        }
        for (std::size_t other = 0; other < m_shown.transitions.size(); ++other) {
            const TransitionShape& neighbour = m_shown.transitions[other];
            if (neighbour.extent.overlaps(near) && !m_isLifted[other] &&
                m_shown.connections[other].home == connection.home) {
                taken.add(neighbour.labelArea());
            }
        }
        area = taken.nearestFree(area, metrics::labelToLabel);
    }
    putLabel(tree, connection, area, shape, [this](StateIndex end) { return m_shown.states[end].box; });
    shape.extent = area;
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

} // namespace statewick
