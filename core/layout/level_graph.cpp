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

/// Small, and with short lines.
std::int64_t costOfLayout(const LevelGraph& graph, const LevelGoal& goal, const LevelLayout& layout) {
    std::int64_t cost = (6 + std::ssize(layout) / 3) * goal.excessOf(boundsOf(layout));
    for (const LevelGraph::Link& link : graph.links) {
        cost += distanceBetween(layout[link.state], layout[link.label]);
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
