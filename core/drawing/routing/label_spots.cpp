#include "core/drawing/routing/label_spots.h"

#include "core/drawing/routing/gates.h"

namespace statewick::inline drawings {
namespace {

/// The least line that shows between a label and its source, its arrow's target, and a bend.
constexpr int shortestWayIn = 9;
constexpr int shortestArrow = 15;
constexpr int shortestToBend = 7;
constexpr int roomForJunction = 34;

constexpr int costOfWrapping = 110;
constexpr int costOfLabelOnBend = 200;
constexpr int costOfNoJunction = 1200;

Rect transposed(const Rect& box) {
    return {box.top, box.left, box.bottom, box.right};
}

/// The part of `points` from where it first meets `box` back to its start. Empty if it meets no side
/// squarely.
std::vector<Point> lineOutOf(const Rect& box, const std::vector<Point>& points) {
    for (std::size_t end = 1; end < points.size(); ++end) {
        const Rect piece = Rect::between(points[end - 1], points[end]);
        if (!piece.overlaps(box.grown(shortestToBend - 2))) {
            continue;
        }
        const Point meeting = box.nearestTo(points[end - 1]);
        const Point fromCentre = meeting - box.centre();
        const bool isSquare = piece.height() == 0
                                  ? std::abs(fromCentre.y) <= box.height() / 2 - lineToCorner.height
                                  : std::abs(fromCentre.x) <= box.width() / 2 - lineToCorner.width;
        if (!isSquare || !piece.contains(meeting) ||
            manhattanDistance(meeting, points[end - 1]) < shortestToBend) {
            return {};
        }
        std::vector<Point> line{meeting};
        line.insert(line.end(), points.rend() - static_cast<std::ptrdiff_t>(end), points.rend());
        return line;
    }
    return {};
}

class SpotFinder {
public:
    SpotFinder(const std::vector<Point>& spine, const LabelWish& wish, const LabelRoom& room, int mostCost)
        : m_spine(spine), m_backward(spine.rbegin(), spine.rend()), m_wish(wish), m_room(room),
          m_length(lengthOf(spine)), m_leastCost(mostCost) {}

    std::optional<EdgeRoute> find();

private:
    void slideAlong(std::size_t end, int wayBefore, const Wrapping& wrapping, int cost);
    void coverBend(std::size_t bend, const Wrapping& wrapping, int cost);
    /// How far along the line the label's centre is best.
    int bestWay(int labelLength) const;
    void consider(const Rect& box, const Wrapping& wrapping, int cost);

    const std::vector<Point>& m_spine;
    std::vector<Point> m_backward;
    const LabelWish& m_wish;
    const LabelRoom& m_room;
    int m_length;
    int m_leastCost;
    std::optional<EdgeRoute> m_best;
};

std::optional<EdgeRoute> SpotFinder::find() {
    int cost = 0;
    for (const Wrapping& wrapping : m_wish.wrappings) {
        int way = 0;
        for (std::size_t end = 1; end < m_spine.size() && cost < m_leastCost; ++end) {
            slideAlong(end, way, wrapping, cost);
            way += manhattanDistance(m_spine[end - 1], m_spine[end]);
        }
        for (std::size_t bend = 1; bend + 1 < m_spine.size() && cost + costOfLabelOnBend < m_leastCost;
             ++bend) {
            coverBend(bend, wrapping, cost + costOfLabelOnBend);
        }
        cost += costOfWrapping;
    }
    return std::move(m_best);
}

int SpotFinder::bestWay(int labelLength) const {
    const int nearEnd = std::min(labelLength / 2 + 2 * shortestArrow, m_length / 2);
    if (m_wish.gathers != m_wish.forks) {
        return m_wish.gathers ? m_length - nearEnd : nearEnd;
    }
    return (m_length + shortestWayIn - shortestArrow) / 2;
}

void SpotFinder::slideAlong(std::size_t end, int wayBefore, const Wrapping& wrapping, int cost) {
    // As if the piece were level.
    const bool isLevel = m_spine[end - 1].y == m_spine[end].y;
    const auto levelled = [isLevel](const Rect& box) { return isLevel ? box : transposed(box); };
    const Rect from = levelled(Rect::at(m_spine[end - 1], {}));
    const Rect piece = levelled(Rect::between(m_spine[end - 1], m_spine[end]));
    const Size size = levelled(Rect::at({}, wrapping.size)).size();
    const bool isForward = from.left == piece.left;
    const int behind = end == 1 ? shortestWayIn : shortestToBend;
    const int ahead = end + 1 == m_spine.size() ? shortestArrow : shortestToBend;
    const Rect bounds = levelled(m_room.bounds);
    const int first = std::max(piece.left + (isForward ? behind : ahead), bounds.left);
    const int last = std::min(piece.right - (isForward ? ahead : behind), bounds.right) - size.width;
    if (first > last) {
        return;
    }
    const int ideal = from.left + (isForward ? 1 : -1) * (bestWay(size.width) - wayBefore) - size.width / 2;
    const int reach = size.height / 2 - (isLevel ? lineToCorner.height : lineToCorner.width);
    std::vector<int> lefts;
    for (const int aside : {0, reach / 2, -reach / 2, reach, -reach}) {
        const int costAside = cost + (aside == 0 ? 0 : 30 + 70 * std::abs(aside) / reach);
        if (costAside >= m_leastCost) {
            continue;
        }
        const int top = piece.top + aside - size.height / 2;
        const Rect band{first, top, last + size.width, top + size.height};
        // Clear of the bends, if there is room.
        const int spare = std::min((last - first) / 2, 2 * shortestToBend);
        lefts = {std::clamp(ideal, first + spare, last - spare)};
        for (const std::vector<Rect>* boxes : {&m_room.taken, &m_room.yielding}) {
            for (const Rect& box : *boxes) {
                if (const Rect other = levelled(box); other.overlaps(band)) {
                    lefts.insert(lefts.end(), {other.left - size.width, other.right});
                }
            }
        }
        for (const int left : lefts) {
            if (left >= first && left <= last) {
                consider(levelled(Rect::at({left, top}, size)), wrapping,
                         costAside + std::min(std::abs(left - ideal), 160) * 3 / 4);
            }
        }
    }
}

void SpotFinder::coverBend(std::size_t bend, const Wrapping& wrapping, int cost) {
    const Size reach{wrapping.size.width / 2 - lineToCorner.width,
                     wrapping.size.height / 2 - lineToCorner.height};
    std::vector<Point> centres{m_spine[bend]};
    if (bend + 2 < m_spine.size()) {
        centres.push_back(Rect::between(m_spine[bend], m_spine[bend + 1]).centre());
    }
    for (const Point centre : centres) {
        for (const int across : {0, reach.width, -reach.width}) {
            for (const int down : {0, reach.height, -reach.height}) {
                consider(Rect::around(centre + Point{across, down}, wrapping.size), wrapping,
                         cost + (across == 0 ? 0 : 70) + (down == 0 ? 0 : 70));
            }
        }
    }
}

void SpotFinder::consider(const Rect& box, const Wrapping& wrapping, int cost) {
    if (cost >= m_leastCost || (cost += costOfLabelIn(m_room, box)) >= m_leastCost) {
        return;
    }
    std::vector<Point> wayIn = lineOutOf(box, m_spine);
    std::vector<Point> arrow = lineOutOf(box, m_backward);
    if (wayIn.empty() || arrow.empty() || lengthOf(wayIn) < shortestWayIn ||
        manhattanDistance(arrow.end()[-2], arrow.back()) < (arrow.size() == 2 ? shortestArrow : 0)) {
        return;
    }
    cost += m_wish.gathers && lengthOf(wayIn) < roomForJunction ? costOfNoJunction : 0;
    cost += m_wish.forks && lengthOf(arrow) < roomForJunction ? costOfNoJunction : 0;
    if (cost < m_leastCost) {
        m_leastCost = cost;
        m_best = {{box}, wrapping.width, {{std::move(arrow)}, {std::move(wayIn)}}, m_spine, cost};
    }
}

} // namespace

int costOfLabelIn(const LabelRoom& room, const Rect& area) {
    const auto isCovered = [&](const Rect& box) { return box.overlaps(area); };
    if (!room.bounds.contains(area) || std::ranges::any_of(room.taken, isCovered)) {
        return blockedCost;
    }
    return costOfYieldingLabel / 2 * static_cast<int>(std::ranges::count_if(room.yielding, isCovered));
}

std::optional<EdgeRoute> labelOnSpine(const std::vector<Point>& spine, const LabelWish& wish,
                                      const LabelRoom& room, int mostCost) {
    int reach = 0;
    for (const Wrapping& wrapping : wish.wrappings) {
        reach = std::max({reach, wrapping.size.width, wrapping.size.height});
    }
    // Only what is near the line can be in the way.
    std::vector<Rect> near = segmentsOf(spine);
    std::ranges::transform(near, near.begin(), [reach](const Rect& piece) { return piece.grown(reach); });
    const auto isNear = [&](const Rect& box) {
        return std::ranges::any_of(near, [&](const Rect& piece) { return piece.overlaps(box); });
    };
    LabelRoom nearRoom{room.bounds};
    std::ranges::copy_if(room.taken, std::back_inserter(nearRoom.taken), isNear);
    std::ranges::copy_if(room.yielding, std::back_inserter(nearRoom.yielding), isNear);
    return SpotFinder(spine, wish, nearRoom, mostCost).find();
}

} // namespace statewick::inline drawings
