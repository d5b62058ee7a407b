#include "core/layout/layout_cost.h"

#include "core/drawing/metrics.h"

namespace statewick::inline drawings {
namespace {

constexpr int gapOfStates = 44;
constexpr int gapOfLink = 28;
constexpr int gapOfStrangers = 26;
constexpr int gapOfLabels = 14;

constexpr int costOfBend = 55;
constexpr int costOfTurnAtLabel = 70;
constexpr int costOfReturnAtLabel = 170;
constexpr int costOfCrossing = 150;
constexpr int costOfSharedLane = 70;
constexpr int costOfObstacle = 260;
constexpr int costOfStrayState = 35;
/// By Heading: a chart reads best to the right and down.
constexpr int costOfHeading[] = {0, 8, 30, 45};

/// The place on a side for a line that comes from `wanted`: the middle, unless the side is long.
int entryOnSide(int start, int end, int wanted) {
    const int reach = std::max((end - start) / 2 - 60, 0);
    const int middle = start + (end - start) / 2;
    return std::clamp(wanted, middle - reach, middle + reach);
}

int boxesInTheWay(const LevelLayout& layout, const Rect& segment, int first, int second) {
    const Rect lane = segment.grown(9);
    int count = 0;
    for (int box = 0; box < std::ssize(layout); ++box) {
        count += layout[box].overlaps(lane) && box != first && box != second ? 1 : 0;
    }
    return count;
}

Heading headingOf(Point from, Point to) {
    if (from.y == to.y) {
        return to.x > from.x ? Heading::Right : Heading::Left;
    }
    return to.y > from.y ? Heading::Down : Heading::Up;
}

} // namespace

LayoutCost::LayoutCost(const LevelGraph& graph, const LevelGoal& goal) : m_graph(graph), m_goal(goal) {
    const int count = static_cast<int>(graph.boxes.size());
    constexpr int gapByStates[] = {gapOfLabels, gapOfStrangers, gapOfStates};
    for (int first = 0; first < count; ++first) {
        for (int second = 0; second < count; ++second) {
            m_gaps.push_back(gapByStates[int{first < graph.stateCount} + int{second < graph.stateCount}]);
        }
    }
    for (const LevelGraph::Link& link : graph.links) {
        m_gaps[link.state * count + link.label] = m_gaps[link.label * count + link.state] = gapOfLink;
    }
}

LayoutCost::Cost LayoutCost::of(const LevelLayout& layout, Cost limit, int overlapCost) {
    const Rect bounds = boundsOf(layout);
    Cost cost = ofShape(layout, bounds) + overlapOf(layout) * overlapCost;
    m_guesses.clear();
    for (const LevelGraph::Link& link : m_graph.links) {
        if (cost > limit) {
            return cost;
        }
        cost += m_guesses.emplace_back(guessRoute(layout, link)).cost;
    }
    cost += ofLabelSides();
    return cost > limit ? cost : cost + ofCrossings() + ofExits(layout, bounds);
}

/// Small, of the right shape, in rows, starting at the top left, and with what has no edges out of the way.
LayoutCost::Cost LayoutCost::ofShape(const LevelLayout& layout, const Rect& bounds) const {
    const Cost crowding = 3 + std::ssize(layout) / 5;
    Cost cost = crowding * m_goal.excessOf(bounds) + bounds.width() / 10 + bounds.height() / 3;
    cost += manhattanDistance(bounds.corner(), layout.front().corner()) * 3 / 4;
    for (int state = 0; state < m_graph.stateCount; ++state) {
        const Point centre = layout[state].centre();
        int inRow = 0;
        int inColumn = 0;
        for (int other = 0; other < m_graph.stateCount; ++other) {
            inRow += layout[other].centre().y == centre.y ? 1 : 0;
            inColumn += layout[other].centre().x == centre.x ? 1 : 0;
        }
        cost += (inRow == 1 ? costOfStrayState : 0) + (inColumn == 1 ? costOfStrayState / 2 : 0);
    }
    auto link = m_graph.links.begin();
    for (int label = m_graph.stateCount; label < std::ssize(layout); ++label) {
        if (link == m_graph.links.end() || link->label != label) {
            cost += (layout[label].left - bounds.left + bounds.bottom - layout[label].bottom) / 3;
        }
        link = std::find_if(link, m_graph.links.end(), [&](const auto& next) { return next.label != label; });
    }
    return cost;
}

LayoutCost::Cost LayoutCost::overlapOf(const LevelLayout& layout) const {
    Cost depth = 0;
    for (int second = 1; second < std::ssize(layout); ++second) {
        for (int first = 0; first < second; ++first) {
            const Rect& one = layout[first];
            const Rect& other = layout[second];
            const int apart = std::max(std::max(one.left - other.right, other.left - one.right),
                                       std::max(one.top - other.bottom, other.top - one.bottom));
            depth += std::max(gapBetween(second, first) - apart, 0);
        }
    }
    return depth;
}

LayoutCost::Guess LayoutCost::guessRoute(const LevelLayout& layout, const LevelGraph::Link& link) const {
    const Rect& label = layout[link.label];
    const Rect part = link.part.moved(layout[link.state].corner());
    const Point start = label.centre();
    const auto through = [&](Point bend, Point end, int extra) {
        Guess guess{{Rect::between(label.nearestTo(bend), bend), Rect::between(bend, end)},
                    headingOf(start, bend),
                    extra};
        guess.cost += (manhattanDistance(label.nearestTo(bend), bend) + manhattanDistance(bend, end)) / 2;
        int obstacles = boxesInTheWay(layout, guess.segments[0], link.state, link.label);
        obstacles += bend == end ? 0 : boxesInTheWay(layout, guess.segments[1], link.state, link.label);
        const Rect mark = metrics::initialMarkOf(layout.front()).grown(link.isLoop ? 10 : 3);
        obstacles +=
            m_graph.hasInitial && (mark.overlaps(guess.segments[0]) || mark.overlaps(guess.segments[1])) ? 1
                                                                                                         : 0;
        guess.cost += obstacles * costOfObstacle;
        guess.cost +=
            link.inTheWay[static_cast<int>(headingOf(end, bend == end ? start : bend))] * costOfObstacle / 2;
        return guess;
    };
    const Point entry{entryOnSide(part.left, part.right, start.x),
                      entryOnSide(part.top, part.bottom, start.y)};
    const Rect straight = part.grown(link.isLoop ? -16 : -10);
    const Point nearest = part.nearestTo(start);
    const auto direct = [&](int offCentre) {
        return through(nearest, nearest, offCentre == 0 ? 0 : 8 + std::min(std::abs(offCentre) / 3, 8));
    };
    if (start.x >= straight.left && start.x <= straight.right) {
        return direct(start.x - part.centre().x);
    }
    if (start.y >= straight.top && start.y <= straight.bottom) {
        return direct(start.y - part.centre().y);
    }
    const auto bent = [&](Point bend) {
        // A bend needs room on both sides, or the real route takes a detour.
        const Point end = part.nearestTo(bend);
        const bool isCramped =
            manhattanDistance(bend, end) < 20 || manhattanDistance(bend, label.nearestTo(bend)) < 12;
        return through(bend, end, costOfBend * (isCramped || link.isLoop ? 4 : 1));
    };
    const Guess horizontalFirst = bent({entry.x, start.y});
    const Guess verticalFirst = bent({start.x, entry.y});
    return horizontalFirst.cost <= verticalFirst.cost ? horizontalFirst : verticalFirst;
}

/// An edge should run straight through its label, with the label about halfway.
LayoutCost::Cost LayoutCost::ofLabelSides() const {
    const std::vector<LevelGraph::Link>& links = m_graph.links;
    Cost cost = 0;
    for (std::size_t arrow = 0; arrow < links.size(); ++arrow) {
        if (!links[arrow].isArrow) {
            continue;
        }
        const Guess& out = m_guesses[arrow];
        cost += costOfHeading[static_cast<int>(out.heading)];
        for (std::size_t source = arrow; source-- > 0 && links[source].label == links[arrow].label;) {
            const Guess& in = m_guesses[source];
            if (!links[source].isArrow && in.heading != opposite(out.heading)) {
                cost += in.heading == out.heading ? costOfReturnAtLabel : costOfTurnAtLabel;
            }
            cost += std::abs(in.cost - out.cost) / 10;
        }
    }
    return cost;
}

LayoutCost::Cost LayoutCost::ofCrossings() const {
    Cost cost = 0;
    for (std::size_t second = 1; second < m_guesses.size(); ++second) {
        const std::array<Rect, 2>& mine = m_guesses[second].segments;
        const Rect reach = mine[0].united(mine[1]).grown(8);
        for (std::size_t first = 0; m_graph.links[first].label != m_graph.links[second].label; ++first) {
            for (const Rect& theirs : m_guesses[first].segments) {
                if (!reach.overlaps(theirs) || theirs.size() == Size()) {
                    continue;
                }
                for (const Rect& segment : mine) {
                    if (segment.size() != Size() && segment.grown(7).overlaps(theirs)) {
                        cost += (segment.width() == 0) == (theirs.width() == 0) ? costOfSharedLane
                                                                                : costOfCrossing;
                    }
                }
            }
        }
    }
    return cost;
}

/// A line that leaves the level needs a clear way to a side.
LayoutCost::Cost LayoutCost::ofExits(const LevelLayout& layout, const Rect& bounds) const {
    Cost cost = 0;
    for (const int box : m_graph.exits) {
        const Point centre = layout[box].centre();
        const auto costOfLeaving = [&](Point side) {
            const Point start = layout[box].nearestTo(side);
            return manhattanDistance(start, side) / 2 +
                   boxesInTheWay(layout, Rect::between(start, side), box, box) * costOfObstacle / 2;
        };
        cost += std::min({costOfLeaving({bounds.left, centre.y}) + costOfBend,
                          costOfLeaving({bounds.right, centre.y}),
                          costOfLeaving({centre.x, bounds.bottom}) + costOfBend / 2});
    }
    return cost;
}

} // namespace statewick::inline drawings
