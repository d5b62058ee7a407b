#include "core/layout/drawing_cost.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

constexpr int drawnBendCost = 55;
constexpr int drawnCrossingCost = 220;
constexpr int drawnTurnCost = 45;

bool runsHorizontally(Point from, Point to) {
    return from.y == to.y;
}

int turnsAtLabel(const TransitionShape& transition) {
    const auto arrow = std::ranges::find(transition.lines, true, &LineShape::isArrow);
    return std::ranges::count_if(transition.lines, [&](const LineShape& line) {
        return arrow != transition.lines.end() && !line.isArrow &&
               runsHorizontally(line.points.end()[-2], line.points.back()) !=
                   runsHorizontally(arrow->points[0], arrow->points[1]);
    });
}

} // namespace

std::int64_t costOfDrawing(const Drawing& drawing, const LevelGoal& goal) {
    std::int64_t cost = goal.excessOf(drawing.bounds) * (4 + std::ssize(drawing.states) / 2);
    const auto start = std::ranges::find(drawing.states, true, &StateShape::isInitial);
    cost +=
        start == drawing.states.end() ? 0 : manhattanDistance(drawing.bounds.corner(), start->box.corner());
    std::vector<Rect> earlier;
    for (const TransitionShape& transition : drawing.transitions) {
        std::vector<Rect> own;
        for (const LineShape& line : transition.lines) {
            cost += (std::ssize(line.points) - 2) * drawnBendCost;
            for (std::size_t end = 1; end < line.points.size(); ++end) {
                const Rect& segment = own.emplace_back(Rect::between(line.points[end - 1], line.points[end]));
                cost += (segment.width() + segment.height()) / 3;
                cost += drawnCrossingCost * std::ranges::count_if(earlier, [&](const Rect& other) {
                            return other.overlaps(segment);
                        });
            }
        }
        cost += turnsAtLabel(transition) * drawnTurnCost;
        earlier.insert(earlier.end(), own.begin(), own.end());
    }
    return cost;
}

} // namespace statewick::inline drawings
