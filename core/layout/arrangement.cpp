#include "core/layout/arrangement.h"

#include "core/layout/contents.h"
#include "core/layout/metrics.h"

#include <algorithm>
#include <map>

namespace statewick {
namespace {

/// Keeps sums and differences over 64 levels inside an int.
int withinReach(const std::optional<int>& coordinate) {
    constexpr int reach = 2'000'000;
    return std::clamp(coordinate.value_or(0), -reach, reach);
}

/// The room that a state keeps labels out of, less the room that they keep from each other.
Rect keptClear(const Rect& box) {
    return box.grown(metrics::labelToState - metrics::labelToLabel);
}

void moveLabel(TransitionShape& shape, Point by) {
    shape.labels.front().box = shape.labels.front().box.moved(by);
    for (PillShape& pill : shape.pills) {
        pill.box = pill.box.moved(by);
    }
}

} // namespace

bool placesState(const Placement* placement) {
    return placement && placement->x && placement->y;
}

bool placesLabel(const Placement* placement) {
    return placement && placement->along && placement->across;
}

Arrangement::Arrangement(const ChartIndex& index, const Placements& layout, const Drag* drag)
    : m_index(index), m_layout(layout), m_drag(drag), m_drawing(measureContents(index)),
      m_labels(index.tree().size()) {
    for (int transition = 0; transition < std::ssize(m_drawing.connections); ++transition) {
        if (const Connection& connection = m_drawing.connections[transition]; !connection.isRows()) {
            m_labels[connection.home].push_back(transition);
        }
    }
}

Size Arrangement::labelSize(int transition) const {
    const TransitionShape& shape = m_drawing.transitions[transition];
    Size size = shape.labels.front().box.size();
    for (const PillShape& pill : shape.pills) {
        size = {size.width + metrics::pillLink + pill.box.width(), std::max(size.height, pill.box.height())};
    }
    return size;
}

Rect Arrangement::boxIn(StateIndex level, StateIndex state) const {
    Rect box = m_drawing.states[state].box;
    for (; state != level; state = m_index.tree().parent(state)) {
        box = box.moved(m_drawing.states[state].origin);
    }
    return box;
}

LabelFrame Arrangement::frameOf(int transition) const {
    const Connection& connection = m_drawing.connections[transition];
    return {m_index.tree(), connection, {}, [&](StateIndex end) { return boxIn(connection.home, end); }};
}

void Arrangement::arrangeInside(StateIndex state) {
    if (!m_drawing.states[state].isContainer) {
        return;
    }
    RectIndex boxes;
    placeChildren(state, boxes);
    RectIndex taken;
    Rect contents = boxes.bounds().value_or(Rect());
    for (const StateIndex child : m_index.tree().children(state)) {
        const Rect box = boxIn(state, child);
        taken.add(keptClear(box));
        if (m_drawing.states[child].isInitial) {
            contents = contents.united(metrics::initialMarkOf(box).moved({8, 4}));
        }
    }
    placeLabels(state, taken);
    for (const int transition : m_labels[state]) {
        // An edge to or from the container itself needs room between its label and the border.
        const Connection& connection = m_drawing.connections[transition];
        const bool meetsBorder =
            std::ranges::count(connection.targets, state) > 0 ||
            (!connection.isWildcard && std::ranges::count(connection.sources, state) > 0);
        contents = contents.united(m_drawing.transitions[transition].labelArea().grown(meetsBorder ? 8 : 0));
    }
    fitAround(state, contents);
}

void Arrangement::placeChildren(StateIndex level, RectIndex& taken) {
    std::vector<StateIndex> homeless;
    for (const StateIndex child : m_index.tree().children(level)) {
        StateShape& shape = m_drawing.states[child];
        const Placement* placement = m_layout.find(shape.id);
        if (placement && (placement->width || placement->height)) {
            shape.box.right = std::max(shape.box.right, shape.box.left + withinReach(placement->width));
            shape.box.bottom = std::max(shape.box.bottom, shape.box.top + withinReach(placement->height));
        }
        if (placesState(placement)) {
            shape.origin = {withinReach(placement->x), withinReach(placement->y)};
        }
        if (m_drag && !m_drag->moved.contains(shape.id)) {
            shape.origin = m_drag->before.states[child].origin - m_drag->before.states[level].origin;
        }
        const Rect box = shape.box.moved(shape.origin);
        if (m_drag || (placesState(placement) && taken.isFree(box.grown(metrics::stateToState)))) {
            taken.add(box);
        } else {
            homeless.push_back(child);
        }
    }
    for (const StateIndex child : homeless) {
        StateShape& shape = m_drawing.states[child];
        const bool isPlaced = placesState(m_layout.find(shape.id));
        const Point wish = isPlaced ? shape.origin + shape.box.corner() : wishOfUnplaced(child, taken);
        const Rect box = taken.nearestFree(Rect::at(wish, shape.box.size()), metrics::roomyGap);
        shape.origin = box.corner() - shape.box.corner();
        taken.add(box);
    }
}

Point Arrangement::wishOfUnplaced(StateIndex child, const RectIndex& taken) const {
    if (const std::optional<Rect>& all = taken.bounds()) {
        const bool isWide = all->width() > 2 * all->height() + 400;
        return isWide ? Point{all->left, all->bottom + metrics::roomyGap}
                      : Point{all->right + 2 * metrics::roomyGap, all->top};
    }
    const StateShape& parent = m_drawing.states[m_index.tree().parent(child)];
    return {metrics::containerPadding, parent.header.height + metrics::containerPadding};
}

void Arrangement::placeLabels(StateIndex level, RectIndex& taken) {
    const auto put = [&](int transition, const Rect& wish) {
        const Rect area = taken.nearestFree(wish, metrics::labelToLabel);
        taken.add(area);
        putLabel(transition, area);
    };
    // Those that can have the place they ask for go first, so that no other label takes it.
    std::vector<std::pair<int, Rect>> waiting;
    std::map<std::pair<StateIndex, StateIndex>, int> lanes;
    const Rect states = taken.bounds().value_or(Rect());
    for (const int transition : m_labels[level]) {
        const Connection& connection = m_drawing.connections[transition];
        const Placement* placement = m_layout.find(m_drawing.transitions[transition].id);
        const LabelFrame frame = frameOf(transition);
        const Size size = labelSize(transition);
        const bool joinsTwo = connection.sources.size() == 1 && connection.targets.size() == 1;
        const int lane = joinsTwo ? lanes[std::minmax(connection.sources[0], connection.targets[0])]++ : 0;
        Rect wish =
            Rect::at({keptClear({}).right + states.left, states.bottom + metrics::labelToState}, size);
        if (placesLabel(placement)) {
            wish = Rect::around(frame.pointAt(withinReach(placement->along), withinReach(placement->across)),
                                size);
        } else if (frame.hasEnds()) {
            wish = Rect::around(frame.naturalCentre(size, lane), size);
        }
        if (placesLabel(placement) && taken.isFree(wish.grown(metrics::labelToLabel))) {
            put(transition, wish);
        } else {
            waiting.emplace_back(transition, wish);
        }
    }
    for (const auto& [transition, wish] : waiting) {
        put(transition, wish);
    }
}

void Arrangement::putLabel(int transition, const Rect& area) {
    TransitionShape& shape = m_drawing.transitions[transition];
    const Connection& connection = m_drawing.connections[transition];
    std::vector<Rect*> parts{&shape.labels.front().box};
    if (connection.lead) {
        parts.insert(parts.begin(), &shape.pills.front().box);
    }
    if (connection.tail) {
        parts.push_back(&shape.pills.back().box);
    }
    // A pill goes on the side away from the state that the label is joined to.
    const std::vector<StateIndex>& ends = connection.lead ? connection.targets : connection.sources;
    if (!ends.empty() && m_index.tree().isInside(ends.front(), connection.home)) {
        const Rect end = boxIn(connection.home, ends.front());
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

void Arrangement::fitAround(StateIndex level, const Rect& contents) {
    StateShape& shape = m_drawing.states[level];
    if (m_drag && level != rootState) {
        const StateShape& before = m_drag->before.states[level];
        shape.box = before.box.moved(Point() - before.origin);
        return;
    }
    shape.box = contents.grown(metrics::containerPadding);
    shape.box.top -= shape.header.height;
    shape.box.right = std::max(shape.box.right, shape.box.left + shape.header.width);
}

Drawing Arrangement::finish() {
    std::vector<StateShape>& states = m_drawing.states;
    for (StateIndex state = rootState + 1; state < m_index.tree().size(); ++state) {
        states[state].origin = states[state].origin + states[m_index.tree().parent(state)].origin;
        states[state].box = states[state].box.moved(states[state].origin);
    }
    for (std::size_t transition = 0; transition < m_drawing.transitions.size(); ++transition) {
        TransitionShape& shape = m_drawing.transitions[transition];
        const Connection& connection = m_drawing.connections[transition];
        if (!connection.isRows()) {
            moveLabel(shape, states[connection.home].origin);
            continue;
        }
        for (std::size_t source = 0; source < connection.sources.size(); ++source) {
            const StateShape& card = states[connection.sources[source]];
            Rect& row = shape.labels[source].box;
            // Lines may enter a container beside its header's text.
            row.right = (card.isContainer ? card.header.width : card.box.width()) - row.left;
            row = row.moved(card.box.corner());
        }
    }
    return std::move(m_drawing);
}

} // namespace statewick
