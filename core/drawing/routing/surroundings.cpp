#include "core/drawing/routing/surroundings.h"

#include "core/drawing/metrics.h"

namespace statewick::inline drawings {
namespace {

constexpr int stateMargin = 16;
constexpr int labelMargin = 9;
constexpr int markMargin = 3;
constexpr std::size_t mostObstaclesInWindow = 160;
constexpr std::size_t mostLinesInWindow = 300;

} // namespace

std::vector<Rect> segmentsOf(const std::vector<Point>& points) {
    std::vector<Rect> segments;
    for (std::size_t end = 1; end < points.size(); ++end) {
        segments.push_back(Rect::between(points[end - 1], points[end]));
    }
    return segments;
}

Surroundings::Surroundings(const StateTree& tree, const Drawing& drawing, const Rect& area)
    : m_tree(tree), m_drawing(drawing), m_area(area.grown(stateMargin)) {
    // An initial mark sticks out of its state.
    for (const StateIndex state : drawing.statesIn(m_area.grown(metrics::initialMarkOf({}).width()))) {
        const StateShape& shape = drawing.states[state];
        addOccupant(shape.box, {state, tree.parent(state), stateMargin});
        if (shape.isInitial) {
            addOccupant(metrics::initialMarkOf(shape.box), {noState, tree.parent(state), markMargin});
        }
    }
    for (const int transition : drawing.transitionsIn(m_area)) {
        if (!drawing.transitions[transition].isRows) {
            addTransition(transition);
        }
    }
    for (const NoteShape& note : drawing.notes) {
        addOccupant(note.box, {noState, note.home, labelMargin});
    }
}

void Surroundings::addOccupant(const Rect& box, const Occupant& occupant) {
    if (box.overlaps(m_area)) {
        m_boxes.add(box);
        m_occupants.push_back(occupant);
    }
}

void Surroundings::addTransition(int transition) {
    const TransitionShape& shape = m_drawing.transitions[transition];
    const Occupant label{noState, m_drawing.connections[transition].home, labelMargin};
    addOccupant(shape.labels.front().box, label);
    for (const PillShape& pill : shape.pills) {
        addOccupant(pill.box, label);
    }
    for (std::size_t line = shape.pills.size(); line < shape.lines.size(); ++line) {
        addLine({transition, line, noState});
    }
}

void Surroundings::addLine(const Leg& leg) {
    const std::vector<Point>& points = m_drawing.transitions[leg.transition].lines[leg.line].points;
    for (std::size_t end = 1; end < points.size(); ++end) {
        if (const Rect segment = Rect::between(points[end - 1], points[end]); segment.overlaps(m_area)) {
            m_segments.add(segment.clippedTo(m_area));
            m_segmentLegs.push_back(leg);
        }
    }
}

/// Whether the leg may run inside a container: only in those that hold its label or its state.
bool Surroundings::isOpen(StateIndex container, const Leg& leg) const {
    return m_tree.isInside(leg.state, container) ||
           m_tree.isAtOrInside(m_drawing.connections[leg.transition].home, container);
}

bool Surroundings::describe(RouteRequest& request, const Leg& leg) const {
    for (const int number : m_boxes.overlapping(request.window.grown(stateMargin))) {
        const Occupant& occupant = m_occupants[number];
        const Rect& box = m_boxes[number];
        if (occupant.state != noState && isOpen(occupant.state, leg)) {
            const Size header = m_drawing.states[occupant.state].header;
            request.obstacles.push_back({Rect::at(box.corner(), header), 4});
            const std::vector<Rect> border = segmentsOf({box.corner(),
                                                         {box.right, box.top},
                                                         {box.right, box.bottom},
                                                         {box.left, box.bottom},
                                                         box.corner()});
            request.lines.insert(request.lines.end(), border.begin(), border.end());
            request.lines.push_back(Rect::at({box.left, box.top + header.height}, {box.width(), 0}));
        } else if (isOpen(occupant.level, leg)) {
            request.obstacles.push_back({box, occupant.margin});
        }
    }
    if (request.obstacles.size() > mostObstaclesInWindow) {
        return false;
    }
    const std::vector<LineShape>& own = m_drawing.transitions[leg.transition].lines;
    for (const int number : m_segments.overlapping(request.window)) {
        const Leg& other = m_segmentLegs[number];
        const bool joins =
            other.transition == leg.transition && own[other.line].isArrow == own[leg.line].isArrow;
        (joins ? request.trunks : request.lines).push_back(m_segments[number]);
    }
    if (request.lines.size() + request.trunks.size() > mostLinesInWindow) {
        // Better along other lines than through states.
        request.lines.clear();
        request.trunks.clear();
    }
    return true;
}

} // namespace statewick::inline drawings
