#include "core/drawing/routing/surroundings.h"

#include "core/drawing/metrics.h"

namespace statewick::inline drawings {
namespace {

constexpr int stateMargin = 16;
constexpr int markMargin = 3;
constexpr int mostObstaclesInWindow = 200;
constexpr std::size_t mostLinesInWindow = 400;

/// The room that a label keeps around it.
constexpr int labelToCard = 7;
constexpr int labelToOthers = 4;

constexpr int marginRate = 12;
constexpr int tightBendCost = 450;
/// For each pixel beside another line: so close that they look like one, too close, and close.
constexpr int sharingRate = 3000;
constexpr int crowdedRate = 60;
constexpr int closeRate = 2;
constexpr int workOfAPart = 10;
constexpr int costOfBorder = 900;

bool crossEachOther(const Rect& one, const Rect& other) {
    return (one.width() == 0) != (other.width() == 0) && one.overlaps(other);
}

void addBorders(RouteRequest& request, const StateShape& container) {
    const Rect& box = container.box;
    addObstacle(request, Rect::at(box.corner(), container.header), 4);
    for (const int y : {box.top, box.top + container.header.height, box.bottom}) {
        addLine(request, {box.left, y, box.right, y}, costOfBorder);
    }
    for (const int x : {box.left, box.right}) {
        addLine(request, {x, box.top, x, box.bottom}, costOfBorder);
    }
}

} // namespace

void addObstacle(RouteRequest& request, const Rect& box, int margin) {
    request.tolls.push_back({box, Toll::Travel, blockedCost});
    request.tolls.push_back({box.grown(margin - 1), Toll::Travel, marginRate});
    request.tolls.push_back({box.grown(std::min(margin - 1, 3)), Toll::Travel, crowdedRate});
    request.tolls.push_back({box.grown(margin - 1), Toll::Bends, tightBendCost});
    // Here an arrowhead would not fit before the bend.
    request.tolls.push_back({box.grown(margin * 2 / 3), Toll::Bends, 3 * tightBendCost});
    request.addLanesAround(box.grown(margin));
}

void addLine(RouteRequest& request, const Rect& segment, int costOfCrossing) {
    const bool isLevel = segment.height() == 0;
    const Toll::On along = isLevel ? Toll::Level : Toll::Upright;
    const auto beside = [&](int distance) {
        const Point aside = isLevel ? Point{0, distance} : Point{distance, 0};
        return segment.moved(aside).united(segment.moved(Point() - aside));
    };
    // Another transition's line must not seem to go on from this one's end either.
    request.tolls.push_back({costOfCrossing > 0 ? segment.grown(4) : beside(4), along, sharingRate});
    request.tolls.push_back({beside(laneWidth - 2), along, crowdedRate});
    request.tolls.push_back({beside(2 * laneWidth - 1), along, closeRate});
    if (costOfCrossing > 0) {
        request.tolls.push_back({beside(1), isLevel ? Toll::Upright : Toll::Level, costOfCrossing / 2});
    }
    request.addLanesAround(segment.grown(laneWidth));
}

void keepClearOfJunction(RouteRequest& request, Point point) {
    const Rect near = Rect::at(point, {}).grown(stateMargin);
    request.tolls.push_back({near.grown(-1), Toll::Travel, crowdedRate});
    request.addLanesAround(near);
}

Surroundings::Surroundings(const StateTree& tree, const Drawing& drawing, const Rect& area)
    : m_tree(tree), m_drawing(drawing), m_area(area.grown(stateMargin)) {
    // An initial mark sticks out of its state.
    for (const StateIndex state : drawing.statesIn(m_area.grown(metrics::initialMarkOf({}).width()))) {
        const StateShape& shape = drawing.states[state];
        addPart(shape.box, {Part::Kind::Card, state, tree.parent(state)});
        if (shape.isInitial) {
            addPart(metrics::initialMarkOf(shape.box), {Part::Kind::Mark, state, tree.parent(state)});
        }
    }
    for (const NoteShape& note : drawing.notes) {
        addPart(note.box, {Part::Kind::Note, 0, note.home});
    }
}

void Surroundings::addPart(const Rect& box, const Part& part) {
    if (box.overlaps(m_area)) {
        m_boxes.add(part.kind == Part::Kind::Line ? box.clippedTo(m_area) : box);
        m_parts.push_back(part);
    }
}

void Surroundings::add(int transition, const EdgeRoute& route, bool canMove) {
    const StateIndex home = m_drawing.connections[transition].home;
    const int version = ++m_versions[transition];
    if (!route.boxes.empty()) {
        addPart(route.labelArea(),
                {canMove ? Part::Kind::LooseLabel : Part::Kind::FixedLabel, transition, home, version});
    }
    for (const Rect& segment : route.segments()) {
        addPart(segment, {Part::Kind::Line, transition, home, version});
    }
    for (const EdgeRoute::Line& line : route.lines) {
        if (line.trunk >= 0) {
            addPart(Rect::at(line.points.front(), {}), {Part::Kind::Junction, transition, home, version});
        }
    }
}

void Surroundings::remove(int transition) {
    ++m_versions[transition];
}

template <class Visit>
void Surroundings::forPartsIn(const Rect& area, Visit visit) const {
    for (const int number : m_boxes.overlapping(area)) {
        const Part& part = m_parts[number];
        m_work = std::min(m_work + workOfAPart, blockedCost * 100);
        if (part.version == 0 || part.version == m_versions.at(part.owner)) {
            visit(m_boxes[number], part);
        }
    }
}

bool Surroundings::describe(RouteRequest& request, StateIndex home, std::array<StateIndex, 2> ends,
                            Labels labels, int costOfCrossing) const {
    // A line may run inside a container only if that holds its label or one of its ends.
    const auto isOpen = [&](StateIndex container) {
        return m_tree.isAtOrInside(home, container) || m_tree.isInside(ends[0], container) ||
               m_tree.isInside(ends[1], container);
    };
    if (!m_area.contains(request.window)) {
        return false;
    }
    int obstacles = 0;
    std::vector<Rect> lines;
    forPartsIn(request.window.grown(stateMargin), [&](const Rect& box, const Part& part) {
        // A line may stray out of its container.
        const bool isShutIn =
            !isOpen(part.level) && m_drawing.states[part.level].box.contains(box.grown(laneWidth));
        if (isShutIn || obstacles > mostObstaclesInWindow) {
            return;
        }
        obstacles += part.kind == Part::Kind::Line ? 0 : 1;
        if (part.kind == Part::Kind::Line) {
            lines.push_back(box);
        } else if (part.kind == Part::Kind::Junction) {
            keepClearOfJunction(request, box.corner());
        } else if (part.kind == Part::Kind::Card && isOpen(part.owner)) {
            addBorders(request, m_drawing.states[part.owner]);
        } else if (part.kind == Part::Kind::LooseLabel && labels == Labels::Yield) {
            const Rect kept = box.grown(labelToOthers);
            request.tolls.push_back({kept, Toll::Level, std::max(costOfYieldingLabel / kept.width(), 1)});
            request.tolls.push_back({kept, Toll::Upright, costOfYieldingLabel / kept.height()});
            request.addLanesAround(box.grown(labelMargin));
        } else if (part.kind == Part::Kind::Card) {
            addObstacle(request, box, stateMargin);
        } else {
            addObstacle(request, box, part.kind == Part::Kind::Mark ? markMargin : labelMargin);
        }
    });
    // Past the limit it is better to run along other lines than through states.
    for (std::size_t line = 0; line < lines.size() && lines.size() <= mostLinesInWindow; ++line) {
        addLine(request, lines[line], costOfCrossing);
    }
    return obstacles <= mostObstaclesInWindow;
}

Rect Surroundings::insideOf(StateIndex home) const {
    const StateShape& shape = m_drawing.states[home];
    return home <= m_drawing.page
               ? everywhere
               : Rect{shape.box.left, shape.box.top + shape.header.height, shape.box.right, shape.box.bottom};
}

LabelRoom Surroundings::roomIn(StateIndex home, const Rect& window, Labels labels) const {
    LabelRoom room{insideOf(home).grown(-labelToOthers).clippedTo(m_area)};
    forPartsIn(window, [&](const Rect& box, const Part& part) {
        const bool isShutIn =
            m_tree.isInside(part.level, home) && m_drawing.states[part.level].box.contains(box);
        if (isShutIn || (part.kind != Part::Kind::Line && part.level != home)) {
            return;
        }
        const bool yields = part.kind == Part::Kind::LooseLabel && labels == Labels::Yield;
        (yields ? room.yielding : room.taken)
            .push_back(box.grown(part.kind == Part::Kind::Card ? labelToCard : labelToOthers));
    });
    return room;
}

std::vector<int> Surroundings::labelsUnder(const EdgeRoute& route) const {
    std::vector<Rect> parts = route.segments();
    parts.push_back(route.labelArea());
    std::vector<int> covered;
    for (const Rect& own : parts) {
        forPartsIn(own.grown(labelToOthers - 1), [&](const Rect& /*box*/, const Part& part) {
            if (part.kind == Part::Kind::LooseLabel && std::ranges::count(covered, part.owner) == 0) {
                covered.push_back(part.owner);
            }
        });
    }
    return covered;
}

template <class Visit>
void Surroundings::forCrossingsOf(int transition, const EdgeRoute& route, Visit visit) const {
    for (const Rect& segment : route.segments()) {
        forPartsIn(segment, [&](const Rect& box, const Part& part) {
            if (part.kind == Part::Kind::Line && part.owner != transition && crossEachOther(box, segment)) {
                visit(part.owner, box.clippedTo(segment).corner());
            }
        });
    }
}

std::vector<int> Surroundings::crossedBy(int transition, const EdgeRoute& route) const {
    std::vector<int> crossed;
    forCrossingsOf(transition, route, [&](int other, Point /*point*/) { crossed.push_back(other); });
    return crossed;
}

std::vector<Point> Surroundings::crossingsOf(int transition, const EdgeRoute& route) const {
    std::vector<Point> points;
    forCrossingsOf(transition, route, [&](int /*other*/, Point point) { points.push_back(point); });
    return points;
}

std::vector<int> Surroundings::coveredBy(int transition, const Rect& area) const {
    std::vector<int> covered;
    forPartsIn(area.grown(labelToOthers - 1), [&](const Rect& /*box*/, const Part& part) {
        if (part.version > 0 && part.owner != transition && std::ranges::count(covered, part.owner) == 0) {
            covered.push_back(part.owner);
        }
    });
    return covered;
}

} // namespace statewick::inline drawings
