#include "core/layout/table_cost.h"

#include "core/drawing/routing/gates.h"

namespace statewick::inline drawings {
namespace {

constexpr int costOfBend = 70;
constexpr int costOfCrossing = 330;
constexpr int costOfDetour = 130;
constexpr int costOfObstacle = 40;
constexpr int costOfInnerObstacle = 130;
constexpr int costOfGrowing = 70;
/// By Heading: a chart reads best to the right and down.
constexpr int costOfHeading[] = {0, 6, 26, 36};
constexpr int clearance = 8;

/// How many boxes, but for the ends of a tie, a straight line would touch.
int boxesInTheWay(const std::vector<Rect>& boxes, Point from, Point to, int first, int second) {
    const Rect lane = Rect::between(from, to).grown(clearance);
    int count = 0;
    for (const Rect& box : boxes) {
        count += int{box.left < lane.right} & int{lane.left < box.right} & int{box.top < lane.bottom} &
                 int{lane.top < box.bottom};
    }
    return count - int{boxes[first].overlaps(lane)} - int{first != second && boxes[second].overlaps(lane)};
}

int innerObstacles(const TableGraph::Tie& tie, Heading leaving, Heading arriving) {
    return tie.ends[0].inTheWay[static_cast<int>(leaving)] +
           tie.ends[1].inTheWay[static_cast<int>(opposite(arriving))];
}

/// The middle of a card, or on a large box the point well inside that is nearest to `toward`.
Point anchorOf(const Rect& box, Point toward) {
    constexpr int inset = 50;
    return Rect::around(box.centre(),
                        {std::max(box.width() - 2 * inset, 0), std::max(box.height() - 2 * inset, 0)})
        .nearestTo(toward);
}

} // namespace

std::int64_t TableCost::of(const std::vector<Rect>& boxes, std::int64_t limit) {
    m_chords.clear();
    m_bows.clear();
    m_detouring.clear();
    std::int64_t cost = ofShape(boxes);
    for (int number = 0; number < std::ssize(m_graph.ties) && cost <= limit; ++number) {
        cost += ofTie(boxes, number);
    }
    for (std::size_t chord = 1; chord < m_chords.size() && cost <= limit; ++chord) {
        cost += ofCrossings(m_chords[chord], chord);
    }
    for (std::size_t bow = 0; bow < m_bows.size() && cost <= limit; ++bow) {
        const int one = ofCrossings(m_bows[bow][0], m_chords.size());
        const int other = ofCrossings(m_bows[bow][1], m_chords.size());
        cost += std::min(one, other);
        m_chords.push_back(m_bows[bow][one <= other ? 0 : 1]);
    }
    return cost;
}

/// Small, of the right shape, starting at the top left, and with a clear way out for what leads out.
std::int64_t TableCost::ofShape(const std::vector<Rect>& boxes) const {
    const Rect bounds = boundsOf(boxes);
    const std::int64_t crowding = (m_goal.freeHeight > 0 ? 6 : 1) + std::ssize(boxes) / 4;
    std::int64_t cost = crowding * m_goal.excessOf(bounds) / 4 + bounds.width() / 8 + bounds.height() / 4;
    cost += std::min(manhattanDistance(bounds.corner(), boxes.front().corner()), 600) / 4;
    for (int node = 0; node < std::ssize(boxes); ++node) {
        const TableGraph::Node& natural = m_graph.nodes[node];
        const Rect& box = boxes[node];
        if (const int growth = box.width() - natural.size.width + box.height() - natural.size.height;
            growth > 0 && !m_graph.hasRegions) {
            cost += costOfGrowing + growth / 4;
        }
        if (natural.exits > 0) {
            const Point side = bounds.nearestTo(box.centre() + stepToward(m_goal.exitSide, 1'000'000));
            cost +=
                natural.exits * (manhattanDistance(box.nearestTo(side), side) / 2 +
                                 boxesInTheWay(boxes, box.centre(), side, node, node) * costOfInnerObstacle);
        }
    }
    return cost;
}

int TableCost::ofTie(const std::vector<Rect>& boxes, int number) {
    const TableGraph::Tie& tie = m_graph.ties[number];
    const Rect from = boxOfEnd(tie.ends[0], boxes);
    const Rect to = boxOfEnd(tie.ends[1], boxes);
    const Heading heading = sideFacing(from, to);
    const int againstTheGrain = costOfHeading[static_cast<int>(tie.flow > 0 ? heading : opposite(heading))];
    const int cost = (tie.flow == 0 ? 0 : againstTheGrain) + distanceBetween(from, to) * tie.lines / 2;
    if (tie.kind == TableGraph::Tie::Kind::Near) {
        return cost * (tie.flow == 0 ? 3 : 1);
    }
    const Rect one = from.grown(-cornerRoom);
    const Rect other = to.grown(-cornerRoom);
    const Rect shared{std::max(one.left, other.left), std::max(one.top, other.top),
                      std::min(one.right, other.right), std::min(one.bottom, other.bottom)};
    int route = 0;
    if (isHorizontal(heading) ? shared.height() >= 0 : shared.width() >= 0) {
        const Point start = from.nearestTo(isHorizontal(heading) ? Point{to.centre().x, shared.centre().y}
                                                                 : Point{shared.centre().x, to.centre().y});
        route = ofStraightTie(boxes, number, start, to.nearestTo(start));
    } else {
        route = ofBentTie(boxes, number, from, to);
    }
    if (tie.kind == TableGraph::Tie::Kind::Stub && tie.bus < 0) {
        return 2 * (cost + route);
    }
    if (tie.bus < 0) {
        return cost + route * tie.lines;
    }
    // The lines of a multi-from run together for most of their way, if its sources are in line.
    Rect sources = Rect::at(from.centre(), {});
    for (int before = number - 1; before >= std::max(number - 2, 0) && m_graph.ties[before].bus == tie.bus;
         --before) {
        sources = sources.united(Rect::at(boxOfEnd(m_graph.ties[before].ends[0], boxes).centre(), {}));
    }
    const bool isInLine = sources.width() == 0 || sources.height() == 0;
    return (cost + route) * 2 / (tie.busSize + 1) + (isInLine ? 0 : m_goal.costOfStraySource);
}

int TableCost::ofStraightTie(const std::vector<Rect>& boxes, int number, Point start, Point end) {
    const TableGraph::Tie& tie = m_graph.ties[number];
    const Heading heading = headingOf(start, end);
    const int cost = innerObstacles(tie, heading, heading) * costOfInnerObstacle;
    const int obstacles = boxesInTheWay(boxes, start, end, tie.ends[0].node, tie.ends[1].node);
    // From inside its ends, so that it crosses what passes close by them.
    const Point into = stepToward(heading, 2 * clearance);
    if (obstacles == 0) {
        m_chords.push_back({start - into, end + into, &tie});
        return cost;
    }
    Rect passed = Rect::between(start, end);
    for (const Rect& box : boxes) {
        passed = box.overlaps(Rect::between(start, end)) ? passed.united(box) : passed;
    }
    passed = passed.grown(clearance);
    const auto way = [&](Point corner) {
        return isHorizontal(heading) ? Chord{{start.x, corner.y}, {end.x, corner.y}, &tie}
                                     : Chord{{corner.x, start.y}, {corner.x, end.y}, &tie};
    };
    m_bows.push_back({way(passed.corner()), way({passed.right, passed.bottom})});
    m_detouring.push_back(number);
    const Rect ends = boxes[tie.ends[0].node].united(boxes[tie.ends[1].node]);
    const int aside = isHorizontal(heading) ? passed.height() - ends.height() : passed.width() - ends.width();
    return cost + 2 * costOfBend + std::max(aside, 0) / 2 + obstacles * costOfObstacle;
}

int TableCost::ofBentTie(const std::vector<Rect>& boxes, int number, const Rect& from, const Rect& to) {
    const TableGraph::Tie& tie = m_graph.ties[number];
    const Point start = anchorOf(from, to.centre());
    const Point end = anchorOf(to, start);
    m_chords.push_back({start, end, &tie});
    std::pair<int, bool> best{std::numeric_limits<int>::max(), false};
    for (const Point bend : {Point{end.x, start.y}, Point{start.x, end.y}}) {
        const int first = tie.ends[0].node;
        const int second = tie.ends[1].node;
        const int obstacles =
            boxesInTheWay(boxes, start, bend, first, second) + boxesInTheWay(boxes, bend, end, first, second);
        const bool isCramped =
            from.grown(2 * clearance).contains(bend) || to.grown(2 * clearance).contains(bend);
        const bool isFirstLonger =
            manhattanDistance(from.nearestTo(bend), bend) > manhattanDistance(to.nearestTo(bend), bend);
        const Point middle = Rect::between((isFirstLonger ? from : to).nearestTo(bend), bend).centre();
        const Rect label = Rect::around(middle, tie.label);
        const bool lacksRoom =
            !tie.ends[0].part && !tie.ends[1].part &&
            std::ranges::any_of(boxes, [&](const Rect& box) { return box.overlaps(label); });
        const int cost =
            (lacksRoom ? costOfBend : 0) + (obstacles > 0 ? costOfDetour / 2 : 0) +
            obstacles * costOfObstacle / 2 + (isCramped ? costOfBend : 0) +
            innerObstacles(tie, headingOf(start, bend), headingOf(bend, end)) * costOfInnerObstacle;
        best = std::min(best, {cost, obstacles > 0});
    }
    if (best.second) {
        m_detouring.push_back(number);
    }
    // It also runs half the length of a side, to the middle of each end.
    return costOfBend + best.first + (manhattanDistance(start, end) - distanceBetween(from, to)) / 4;
}

/// With the first `chordCount` chords.
int TableCost::ofCrossings(const Chord& chord, std::size_t chordCount) const {
    const TableGraph::Tie& tie = *chord.tie;
    int crossings = 0;
    for (std::size_t number = 0; number < chordCount; ++number) {
        const Chord& other = m_chords[number];
        if (!chord.bounds.overlaps(other.bounds) || (tie.bus >= 0 && tie.bus == other.tie->bus) ||
            !chordsCross(chord.from, chord.to, other.from, other.to)) {
            continue;
        }
        const bool sharesAnEnd = std::ranges::find_first_of(tie.ends, other.tie->ends,
                                                            &TableGraph::End::isSameAs) != tie.ends.end();
        crossings += sharesAnEnd ? 0 : tie.lines * other.tie->lines;
    }
    return crossings * costOfCrossing;
}

} // namespace statewick::inline drawings
