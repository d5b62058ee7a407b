#include "core/layout/drawing_cost.h"

#include "core/drawing/crossings.h"
#include "core/drawing/metrics.h"

#include <set>

namespace statewick::inline drawings {
namespace {

constexpr int drawnBendCost = 70;
constexpr int drawnCrossingCost = 330;
constexpr int drawnTurnCost = 45;
constexpr int drawnGrowthCost = 60;
/// For each line of a multi-from that comes to the label by itself.
constexpr int drawnStrayCost = 160;

/// What the lines of a transition share counts once.
int costOfLines(const TransitionShape& transition) {
    std::set<Point> bends;
    std::set<Point> atLabel;
    std::set<std::pair<Point, Point>> pieces;
    int cost = 0;
    for (const LineShape& line : transition.lines) {
        std::vector<Point> points = line.points;
        if (!line.isArrow) {
            std::ranges::reverse(points);
        }
        atLabel.insert(points.front());
        bends.insert(points.begin() + 1, points.end() - 1);
        for (std::size_t end = 1; end < points.size(); ++end) {
            cost += pieces.emplace(points[end - 1], points[end]).second
                        ? manhattanDistance(points[end - 1], points[end]) / 3
                        : 0;
        }
    }
    if (atLabel.size() == 2) {
        const Rect between = Rect::between(*atLabel.begin(), *atLabel.rbegin());
        cost += between.width() > 0 && between.height() > 0 ? drawnTurnCost : 0;
    }
    return cost + static_cast<int>(bends.size()) * drawnBendCost +
           std::max(static_cast<int>(atLabel.size()) - 2, 0) * drawnStrayCost;
}

} // namespace

std::int64_t costOfDrawing(const Drawing& drawing, const LevelGoal& goal) {
    std::int64_t cost = goal.excessOf(drawing.bounds) * (6 + std::ssize(drawing.states) / 4) / 3;
    const auto start = std::ranges::find(drawing.states, true, &StateShape::isInitial);
    cost += start == drawing.states.end()
                ? 0
                : manhattanDistance(drawing.bounds.corner(), start->box.corner()) / 4;
    for (const StateShape& state : drawing.states) {
        const int growth =
            state.box.width() + state.box.height() - state.leastBox.width() - state.leastBox.height();
        cost += growth > 0 && !state.holdsStates() ? drawnGrowthCost + growth / 5 : 0;
    }
    for (const TransitionShape& transition : drawing.transitions) {
        const bool isSqueezed = !transition.isRows && transition.wrapWidth < metrics::labelTextWidth;
        cost += costOfLines(transition) + (isSqueezed ? drawnTurnCost : 0);
    }
    return cost + std::ssize(crossingsIn(drawing, everywhere)) * drawnCrossingCost;
}

} // namespace statewick::inline drawings
