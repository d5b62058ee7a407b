#include "core/layout/level_graph.h"

namespace statewick {
namespace {

/// Past this, dot takes seconds.
constexpr std::size_t mostLinksForDot = 320;
/// Dot keeps distances in 16 bits.
constexpr int largestBoxForDot = 8000;

bool suitsDot(const LevelGraph& graph) {
    return !graph.links.empty() && graph.links.size() <= mostLinksForDot &&
           graph.boxes.size() <= mostLinksForDot && std::ranges::all_of(graph.boxes, [](Size box) {
               return std::max(box.width, box.height) <= largestBoxForDot;
           });
}

/// The height of the smallest window of that aspect that shows it all.
double windowNeeded(const LevelLayout& layout, double aspect) {
    const Rect bounds = boundsOf(layout);
    return std::max<double>(bounds.width() / aspect, bounds.height());
}

} // namespace

Rect boundsOf(const LevelLayout& layout) {
    Rect bounds = layout.empty() ? Rect() : layout.front();
    for (const Rect& box : layout) {
        bounds = bounds.united(box);
    }
    return bounds;
}

LevelLayout layOutLevel(const LevelGraph& graph, double aspect, bool mayUseDot) {
    std::vector<LevelLayout> candidates;
    if (mayUseDot && suitsDot(graph)) {
        for (const bool leftToRight : {true, false}) {
            if (std::optional<LevelLayout> layout = layOutWithDot(graph, leftToRight)) {
                candidates.push_back(std::move(*layout));
            }
        }
    }
    if (candidates.empty()) {
        return layOutInRows(graph, aspect);
    }
    return std::ranges::min(candidates, {},
                            [&](const LevelLayout& layout) { return windowNeeded(layout, aspect); });
}

} // namespace statewick
