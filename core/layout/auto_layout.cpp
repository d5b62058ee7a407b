#include "core/layout/auto_layout.h"

#include "core/layout/arrangement.h"
#include "core/layout/level_graph.h"
#include "core/layout/metrics.h"

namespace statewick {
namespace {

/// About the shape of the canvas on a laptop.
constexpr double windowAspect = 1.85;
/// Charts with more states and transitions than these get one attempt, or rows alone.
constexpr std::size_t mostElementsToCompare = 150;
constexpr std::size_t mostElementsForDot = 25'000;

std::size_t elementCount(const ChartIndex& index) {
    return index.tree().size() + index.chart().transitions->size();
}

/// Fills in the layout table from the leaves up, each level just before it is arranged.
class AutoLayout {
public:
    AutoLayout(const ChartIndex& index, double innerAspect)
        : m_index(index), m_layout(index.chart().layout), m_arrangement(index, m_layout) {
        for (StateIndex level = index.tree().size() - 1; level >= rootState; --level) {
            const std::vector<StateIndex> children = startingWithInitial(level);
            const auto isPlaced = [&](StateIndex child) {
                return placesState(m_layout.find(shapeOf(child).id));
            };
            if (!children.empty() && std::ranges::none_of(children, isPlaced)) {
                layOut(level, children, level == rootState ? windowAspect : innerAspect);
            }
            m_arrangement.arrangeInside(level);
            recordMissing(level, children);
        }
    }

    const Placements& layout() const { return m_layout; }
    double windowNeeded() const {
        const Rect& all = shapeOf(rootState).box;
        return std::max<double>(all.width() / windowAspect, all.height());
    }

private:
    const StateShape& shapeOf(StateIndex state) const { return m_arrangement.drawing().states[state]; }
    Placement placementOf(const Id& id) const { return m_layout.find(id) ? *m_layout.find(id) : Placement(); }
    Size sizeOf(StateIndex state) const;

    std::vector<StateIndex> startingWithInitial(StateIndex level) const;
    LevelGraph graphOf(StateIndex level, const std::vector<StateIndex>& children) const;
    void layOut(StateIndex level, const std::vector<StateIndex>& children, double aspect);
    void stretchRegions(const std::vector<StateIndex>& children, const LevelLayout& places);
    void placeState(StateIndex state, Point origin);
    void recordMissing(StateIndex level, const std::vector<StateIndex>& children);

    const ChartIndex& m_index;
    Placements m_layout;
    Arrangement m_arrangement;
};

Size AutoLayout::sizeOf(StateIndex state) const {
    const Placement least = placementOf(shapeOf(state).id);
    const Size size = shapeOf(state).box.size();
    return {std::max(size.width, least.width.value_or(0)), std::max(size.height, least.height.value_or(0))};
}

std::vector<StateIndex> AutoLayout::startingWithInitial(StateIndex level) const {
    std::vector<StateIndex> children = m_index.tree().children(level);
    std::ranges::stable_partition(children, [&](StateIndex child) { return shapeOf(child).isInitial; });
    return children;
}

LevelGraph AutoLayout::graphOf(StateIndex level, const std::vector<StateIndex>& children) const {
    const StateTree& tree = m_index.tree();
    LevelGraph graph;
    std::unordered_map<StateIndex, int> boxOf;
    for (const StateIndex child : children) {
        boxOf[child] = graph.stateCount++;
        graph.boxes.push_back(sizeOf(child));
    }
    const auto partOf = [&](StateIndex end) {
        const StateIndex child = tree.childToward(level, end);
        return std::pair(boxOf[child],
                         m_arrangement.boxIn(child, end).moved(Point() - shapeOf(child).box.corner()));
    };
    for (const int transition : m_arrangement.labelsIn(level)) {
        const Connection& connection = m_arrangement.drawing().connections[transition];
        const int label = static_cast<int>(graph.boxes.size());
        const Rect whole = Rect::at({}, graph.boxes.emplace_back(m_arrangement.labelSize(transition)));
        for (const StateIndex source : connection.sources) {
            if (tree.isInside(source, level)) {
                const auto [box, part] = partOf(source);
                graph.links.push_back({box, label, part, whole, connection.isLoop()});
            }
        }
        for (const StateIndex target : connection.targets) {
            if (tree.isInside(target, level) && !connection.isLoop()) {
                const auto [box, part] = partOf(target);
                graph.links.push_back({label, box, whole, part});
            }
        }
    }
    return graph;
}

void AutoLayout::layOut(StateIndex level, const std::vector<StateIndex>& children, double aspect) {
    const LevelGraph graph = graphOf(level, children);
    LevelLayout places = layOutLevel(graph, aspect, elementCount(m_index) <= mostElementsForDot);
    const Point corner{metrics::containerPadding, shapeOf(level).header.height + metrics::containerPadding};
    const Point shift = corner - boundsOf(places).corner();
    std::unordered_map<StateIndex, Point> origins;
    for (std::size_t box = 0; box < children.size(); ++box) {
        const StateIndex child = children[box];
        origins[child] = places[box].corner() + shift - shapeOf(child).box.corner();
        placeState(child, origins[child]);
    }
    if (m_index.state(level).kind == StateKind::Parallel && graph.links.empty()) {
        stretchRegions(children, places);
    }
    const auto boxOf = [&](StateIndex end) {
        const StateIndex child = m_index.tree().childToward(level, end);
        const Rect box =
            end == child ? Rect::at(shapeOf(end).box.corner(), sizeOf(end)) : m_arrangement.boxIn(child, end);
        return box.moved(origins[child]);
    };
    std::size_t box = children.size();
    for (const int transition : m_arrangement.labelsIn(level)) {
        const Drawing& drawing = m_arrangement.drawing();
        const Id& id = drawing.transitions[transition].id;
        const Point centre = places[box++].centre() + shift;
        if (!placesLabel(m_layout.find(id))) {
            const LabelFrame frame(m_index.tree(), drawing.connections[transition], {}, boxOf);
            m_layout.set(id, frame.placing(centre, placementOf(id)));
        }
    }
}

/// Regions in one row get one height, and regions in one column one width.
void AutoLayout::stretchRegions(const std::vector<StateIndex>& children, const LevelLayout& places) {
    const Rect all = boundsOf(places);
    const bool isRow = std::ranges::all_of(places, [&](const Rect& place) { return place.top == all.top; });
    const bool isColumn =
        std::ranges::all_of(places, [&](const Rect& place) { return place.left == all.left; });
    if (isRow == isColumn) {
        return;
    }
    for (const StateIndex child : children) {
        Placement placement = placementOf(shapeOf(child).id);
        (isRow ? placement.height : placement.width) = isRow ? all.height() : all.width();
        m_layout.set(shapeOf(child).id, std::move(placement));
    }
}

void AutoLayout::placeState(StateIndex state, Point origin) {
    Placement placement = placementOf(shapeOf(state).id);
    placement.x = origin.x;
    placement.y = origin.y;
    m_layout.set(shapeOf(state).id, std::move(placement));
}

/// Keeps the places that the arrangement found for what is new in a level that was laid out before.
void AutoLayout::recordMissing(StateIndex level, const std::vector<StateIndex>& children) {
    for (const StateIndex child : children) {
        if (!placesState(m_layout.find(shapeOf(child).id))) {
            placeState(child, shapeOf(child).origin);
        }
    }
    for (const int transition : m_arrangement.labelsIn(level)) {
        const TransitionShape& shape = m_arrangement.drawing().transitions[transition];
        if (!placesLabel(m_layout.find(shape.id))) {
            const LabelFrame frame = m_arrangement.frameOf(transition);
            m_layout.set(shape.id, frame.placing(shape.labelArea().centre(), placementOf(shape.id)));
        }
    }
}

} // namespace

Chart withFreshLayout(const Chart& chart) {
    Chart cleared = chart;
    for (const Id& id : chart.layout.ids()) {
        Placement kept;
        kept.unknown = chart.layout.find(id)->unknown;
        if (kept.unknown.empty()) {
            cleared.layout.erase(id);
        } else {
            cleared.layout.set(id, std::move(kept));
        }
    }
    return withMissingPlaced(cleared);
}

Chart withMissingPlaced(const Chart& chart) {
    const ChartIndex index(chart);
    const bool isNested = std::ranges::any_of(
        chart.root->children, [](const Shared<State>& state) { return !state->children.empty(); });
    // What shape of container makes the best whole is only known at the root, so a small chart tries a few.
    std::vector<double> innerAspects{windowAspect};
    if (isNested && elementCount(index) <= mostElementsToCompare) {
        innerAspects.insert(innerAspects.end(), {0.9, 4.0});
    }
    Chart best = chart;
    std::optional<double> smallestWindow;
    for (const double aspect : innerAspects) {
        const AutoLayout attempt(index, aspect);
        if (!smallestWindow || attempt.windowNeeded() < *smallestWindow) {
            smallestWindow = attempt.windowNeeded();
            best.layout = attempt.layout();
        }
    }
    return best;
}

} // namespace statewick
