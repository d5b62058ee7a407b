#include "core/layout/level_graph.h"

#include "core/layout/layout_cost.h"

#include <algorithm>
#include <deque>

namespace statewick::inline drawings {
namespace {

/// Past this, dot takes seconds.
constexpr std::size_t mostLinksForDot = 320;
/// Dot keeps distances in 16 bits.
constexpr int largestBoxForDot = 8000;
constexpr std::size_t mostLinksToAnneal = 160;
constexpr std::size_t mostLinksToAnnealTwice = 40;

bool hasAtMost(const LevelGraph& graph, std::size_t most) {
    return graph.links.size() <= most && graph.boxes.size() <= most;
}

bool suitsDot(const LevelGraph& graph) {
    const auto isSmall = [](Size box) { return std::max(box.width, box.height) <= largestBoxForDot; };
    return !graph.links.empty() && hasAtMost(graph, mostLinksForDot) &&
           std::ranges::all_of(graph.boxes, isSmall);
}

} // namespace

std::vector<int> inOrderOfEdges(const LevelGraph& graph, Walk walk) {
    std::vector<std::vector<int>> successors(graph.boxes.size());
    for (const LevelGraph::Link& link : graph.links) {
        successors[link.isArrow ? link.label : link.state].push_back(link.isArrow ? link.state : link.label);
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
    if (effort == Effort::Rows || !suitsDot(graph)) {
        return layOutInRows(graph, goal.aspect);
    }
    std::vector<LevelLayout> candidates{layOutInRows(graph, goal.aspect)};
    for (const bool leftToRight : {true, false}) {
        if (std::optional<LevelLayout> ranked = layOutWithDot(graph, leftToRight)) {
            candidates.push_back(std::move(*ranked));
        }
    }
    LayoutCost cost(graph, goal);
    const auto costOf = [&](const LevelLayout& layout) { return cost.of(layout); };
    if (effort == Effort::Annealed && hasAtMost(graph, mostLinksToAnneal)) {
        std::ranges::stable_sort(candidates, {}, costOf);
        // Annealing a larger level has the time for the best start alone.
        const std::size_t starts =
            std::min<std::size_t>(hasAtMost(graph, mostLinksToAnnealTwice) ? 2 : 1, candidates.size());
        for (std::size_t start = 0; start < starts; ++start) {
            candidates.push_back(annealed(graph, goal, candidates[start], seed * 2 + start));
        }
    }
    return std::ranges::min(candidates, {}, costOf);
}

} // namespace statewick::inline drawings
