#include "core/drawing/arrangement.h"

#include "core/drawing/label_placing.h"
#include "core/drawing/label_text.h"
#include "core/drawing/metrics.h"

#include <algorithm>
#include <map>

namespace statewick::inline drawings {
namespace {

/// Wraps a pinned label another way, if that lets it stay. Gives its area.
std::optional<Rect> wrapToFit(TransitionShape& shape, const RectIndex& taken, int stateCount, Point centre) {
    if (!shape.isPinned || !shape.pills.empty()) {
        return std::nullopt;
    }
    for (const Wrapping& wrapping : wrappingsOf(shape)) {
        if (const Rect area = Rect::around(centre, wrapping.size); pinnedLabelFits(taken, stateCount, area)) {
            shape.wrapWidth = wrapping.width;
            shape.labels = {labelOf(shape.words, shape.labels.front().priority, wrapping.width)};
            return area;
        }
    }
    return std::nullopt;
}

} // namespace

Rect boxWithInitialMark(const StateShape& shape, const Rect& box) {
    return shape.isInitial ? box.united(metrics::initialMarkOf(box).moved({8, 4})) : box;
}

bool placesState(const Placement* placement) {
    return placement && placement->x && placement->y;
}

bool placesLabel(const Placement* placement) {
    return placement && placement->along && placement->across;
}

Rect sizedBy(const Placement* placement, const Rect& natural) {
    if (!placement) {
        return natural;
    }
    const Point corner{placement->width ? std::min(natural.left, 0) : natural.left,
                       placement->height ? std::min(natural.top, 0) : natural.top};
    const Size given{clampCoordinate(placement->width.value_or(0)),
                     clampCoordinate(placement->height.value_or(0))};
    return natural.united(Rect::at(corner, given));
}

Rect boxAsPlaced(const Placement* placement, const StateShape& shape) {
    const Rect sized = sizedBy(placement, shape.box);
    return shape.isCollapsed ? Rect::at(sized.corner(), shape.box.size()) : sized;
}

Arrangement::Arrangement(const ChartIndex& index, const Placements& layout, StateIndex page)
    : m_index(index), m_layout(layout), m_folding(index, page), m_contents(index),
      m_drawing(m_contents.measure(m_folding)), m_labels(index.tree().size()) {
    for (int transition = 0; transition < std::ssize(m_drawing.connections); ++transition) {
        if (const Connection& connection = m_drawing.connections[transition]; !connection.isRows()) {
            m_labels[connection.home].push_back(transition);
        }
    }
    for (std::size_t note = 0; note < m_drawing.notes.size(); ++note) {
        m_notes[m_drawing.notes[note].home].push_back(note);
    }
}

Size Arrangement::labelSize(int transition) const {
    return sizeWithPills(m_drawing.transitions[transition]);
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
        contents = contents.united(boxWithInitialMark(m_drawing.states[child], box));
    }
    placeNotes(state, taken, contents);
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
        shape.leastBox = shape.box;
        shape.box = boxAsPlaced(placement, shape);
        shape.colour = placement ? placement->colour : std::string();
        if (placesState(placement)) {
            shape.origin = {clampCoordinate(*placement->x), clampCoordinate(*placement->y)};
        }
        const Rect box = shape.box.moved(shape.origin);
        if (placesState(placement) && taken.isFree(box.grown(metrics::stateToState))) {
            taken.add(box);
        } else {
            homeless.push_back(child);
        }
    }
    for (const StateIndex child : homeless) {
        StateShape& shape = m_drawing.states[child];
        const bool isPlaced = placesState(m_layout.find(shape.id));
        const Point wish = isPlaced ? shape.origin + shape.box.corner() : preferredOrigin(level, taken);
        const Rect box =
            taken.nearestFree(Rect::at(wish, shape.box.size()), metrics::roomyGap, RectIndex::Way::Onward);
        shape.origin = box.corner() - shape.box.corner();
        taken.add(box);
    }
}

Point Arrangement::preferredOrigin(StateIndex level, const RectIndex& taken) const {
    if (const std::optional<Rect>& all = taken.bounds()) {
        const bool isWide = all->width() > 2 * all->height() + 400;
        return isWide ? Point{all->left, all->bottom + metrics::roomyGap}
                      : Point{all->right + 2 * metrics::roomyGap, all->top};
    }
    return {metrics::containerPadding, m_drawing.states[level].header.height + metrics::containerPadding};
}

void Arrangement::placeNotes(StateIndex level, RectIndex& taken, Rect& contents) {
    const auto notes = m_notes.find(level);
    if (notes == m_notes.end()) {
        return;
    }
    for (const std::size_t number : notes->second) {
        NoteShape& note = m_drawing.notes[number];
        const Placement* placement = m_layout.find(note.id);
        const Point wish = placesState(placement)
                               ? Point{clampCoordinate(*placement->x), clampCoordinate(*placement->y)}
                               : preferredOrigin(level, taken);
        note.box = taken.nearestFree(note.box.moved(wish), 0);
        taken.add(note.box);
        contents = contents.united(note.box);
    }
}

void Arrangement::placeLabels(StateIndex level, RectIndex& taken) {
    const auto put = [&](int transition, const Rect& area) {
        const Connection& connection = m_drawing.connections[transition];
        taken.add(area);
        putLabel(connection, area,
                 readsBackward(m_index.tree(), connection, area,
                               [&](StateIndex end) { return boxIn(level, end); }),
                 m_drawing.transitions[transition]);
    };
    // Those that can have the place they ask for go first, so that no other label takes it.
    std::vector<std::pair<int, Rect>> waiting;
    numberLanes(level);
    const Rect states = taken.bounds().value_or(Rect());
    const int stateCount = static_cast<int>(m_index.tree().children(level).size());
    for (const int transition : m_labels[level]) {
        const Connection& connection = m_drawing.connections[transition];
        const Placement* placement = m_layout.find(placementIdOf(m_drawing, transition));
        const Size size = labelSize(transition);
        const LabelFrame frame = frameOf(transition);
        const Rect belowStates =
            Rect::at({keptClear({}).right + states.left, states.bottom + metrics::labelToState}, size);
        const Rect wish = preferredLabelBox(frame, connection, placement, size).value_or(belowStates);
        m_drawing.transitions[transition].isPinned = pinsLabel(frame, connection, placement);
        if (placesLabel(placement) && pinnedLabelFits(taken, stateCount, wish)) {
            put(transition, wish);
        } else {
            waiting.emplace_back(transition, wish);
        }
    }
    std::stable_partition(waiting.begin(), waiting.end(),
                          [this](const auto& entry) { return m_drawing.transitions[entry.first].isPinned; });
    for (const auto& [transition, wish] : waiting) {
        const std::optional<Rect> rewrapped =
            wrapToFit(m_drawing.transitions[transition], taken, stateCount, wish.centre());
        put(transition, rewrapped ? *rewrapped : roomForLabel(taken, frameOf(transition), wish));
    }
}

void Arrangement::numberLanes(StateIndex level) {
    std::map<std::pair<StateIndex, StateIndex>, int> counts;
    for (const int transition : m_labels[level]) {
        if (Connection& connection = m_drawing.connections[transition]; joinsTwo(connection)) {
            connection.lane = counts[pairOf(connection)]++;
        }
    }
    for (const int transition : m_labels[level]) {
        if (Connection& connection = m_drawing.connections[transition]; joinsTwo(connection)) {
            connection.laneCount = counts[pairOf(connection)];
        }
    }
}

void Arrangement::fitAround(StateIndex level, const Rect& contents) {
    StateShape& shape = m_drawing.states[level];
    const Size card = shape.box.size();
    shape.box = contents.grown(metrics::containerPadding);
    shape.box.right = std::max(shape.box.right, shape.box.left + shape.header.width);
    if (level != rootState) {
        m_contents.wrapCard(m_drawing, level, sizedBy(m_layout.find(shape.id), shape.box).width());
    }
    shape.box.top -= shape.header.height;
    if (shape.isCollapsed) {
        m_contents.wrapCard(m_drawing, level, 0);
        // At the same corner, so that its name stays under the pointer.
        shape.box = Rect::at(shape.box.corner(), card);
    }
}

Drawing Arrangement::finish() {
    std::vector<StateShape>& states = m_drawing.states;
    for (StateIndex state = rootState + 1; state < m_index.tree().size(); ++state) {
        const Point origin = states[state].origin + states[m_index.tree().parent(state)].origin;
        states[state].origin = state == m_drawing.page ? Point() : origin;
        states[state].box = states[state].box.moved(states[state].origin);
        states[state].leastBox = states[state].leastBox.moved(states[state].origin);
    }
    for (std::size_t transition = 0; transition < m_drawing.transitions.size(); ++transition) {
        TransitionShape& shape = m_drawing.transitions[transition];
        const Connection& connection = m_drawing.connections[transition];
        if (!connection.isRows()) {
            moveLabel(shape, states[connection.home].origin);
            shape.reserved = shape.labelArea();
            continue;
        }
        for (std::size_t source = 0; source < connection.sources.size(); ++source) {
            const StateShape& card = states[connection.sources[source]];
            Rect& row = shape.labels[source].box;
            row = rowIn(card, row);
        }
    }
    for (NoteShape& note : m_drawing.notes) {
        note.box = note.box.moved(states[note.home].origin);
    }
    m_folding.hideWhatIsOutOfSight(m_drawing);
    return std::move(m_drawing);
}

} // namespace statewick::inline drawings
