#include "core/layout/level_graph.h"

#include <algorithm>
#include <deque>

namespace statewick::inline drawings {
namespace {

/// Past this, dot takes seconds.
constexpr std::size_t mostLinksForDot = 320;
/// Dot keeps distances in 16 bits.
constexpr int largestBoxForDot = 8000;
constexpr int mostStatesInTable = 64;

bool hasAtMost(const LevelGraph& graph, std::size_t most) {
    return graph.links.size() <= most && graph.boxes.size() <= most;
}

bool suitsDot(const LevelGraph& graph) {
    const auto isSmall = [](Size box) { return std::max(box.width, box.height) <= largestBoxForDot; };
    return !graph.links.empty() && hasAtMost(graph, mostLinksForDot) &&
           std::ranges::all_of(graph.boxes, isSmall);
}

/// Small, with short lines that cross few others and few boxes.
std::int64_t costOfLayout(const LevelGraph& graph, const LevelGoal& goal, const LevelLayout& layout) {
    constexpr int costOfMeeting = 200;
    std::int64_t cost = (3 + std::ssize(layout) / 5) * goal.excessOf(boundsOf(layout));
    for (auto link = graph.links.begin(); link != graph.links.end(); ++link) {
        const Point from = layout[link->state].centre();
        const Point to = layout[link->label].centre();
        const auto crosses = [&](const LevelGraph::Link& other) {
            return chordsCross(from, to, layout[other.state].centre(), layout[other.label].centre());
        };
        const auto isInTheWay = [&](const Rect& box) {
            return chordsCross(from, to, box.corner(), {box.right, box.bottom}) ||
                   chordsCross(from, to, {box.right, box.top}, {box.left, box.bottom});
        };
        cost += manhattanDistance(from, to) / 2 +
                costOfMeeting * (std::count_if(graph.links.begin(), link, crosses) +
                                 std::ranges::count_if(layout, isInTheWay));
    }
    return cost;
}

} // namespace

std::vector<int> inOrderOfEdges(const LevelGraph& graph, Walk walk) {
    std::vector<std::vector<int>> successors(graph.boxes.size());
    for (const LevelGraph::Link& link : graph.links) {
        successors[link.isArrow() ? link.label : link.state].push_back(link.isArrow() ? link.state
                                                                                      : link.label);
    }
    std::vector<int> order;
    std::vector<bool> isListed(graph.boxes.size());
    for (int start = 0; start < std::ssize(graph.boxes); ++start) {
        for (std::deque<int> waiting{start}; !waiting.empty();) {
            const int box = waiting.front();
            waiting.pop_front();
            if (!isListed[box]) {
                isListed[box] = true;
                order.push_back(box);
                waiting.insert(walk == Walk::DepthFirst ? waiting.begin() : waiting.end(),
                               successors[box].begin(), successors[box].end());
            }
        }
    }
    return order;
}

LevelLayout layOutLevel(const LevelGraph& graph, const LevelGoal& goal, Effort effort, unsigned seed) {
    if (effort == Effort::Annealed && graph.stateCount <= mostStatesInTable) {
        return layOutInTable(graph, goal, seed);
    }
    std::vector<LevelLayout> candidates{layOutInRows(graph, goal.aspect)};
    for (const bool leftToRight : {true, false}) {
        if (std::optional<LevelLayout> ranked = effort != Effort::Rows && suitsDot(graph)
                                                    ? layOutWithDot(graph, leftToRight)
                                                    : std::nullopt) {
            candidates.push_back(std::move(*ranked));
        }
    }
    if (candidates.size() == 1) {
        return std::move(candidates.front());
    }
    return std::ranges::min(candidates, {},
                            [&](const LevelLayout& layout) { return costOfLayout(graph, goal, layout); });
}

} // namespace statewick::inline drawings
