#include "core/layout/auto_layout.h"

#include "core/chart/edits/placement_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/metrics.h"
#include "core/layout/drawing_cost.h"
#include "core/layout/level_graph_builder.h"

#include <algorithm>
#include <future>

namespace statewick::inline drawings {
namespace {

/// About the shape of the canvas on a laptop.
constexpr LevelGoal windowGoal{1.9, 430};
/// What shape of container makes the best whole is only known at the root, so a small chart tries several.
constexpr double innerAspects[] = {1.9, 1.0, 3.5, 2.5};
constexpr std::size_t mostElementsForSecondRound = 20;
constexpr std::size_t mostElementsToAnneal = 120;
constexpr std::size_t mostElementsForDot = 25'000;

std::size_t elementCount(const ChartIndex& index) {
    return index.tree().size() + index.chart().transitions->size();
}

Effort effortFor(const ChartIndex& index) {
    const std::size_t elements = elementCount(index);
    if (elements <= mostElementsToAnneal) {
        return Effort::Annealed;
    }
    return elements <= mostElementsForDot ? Effort::Dot : Effort::Rows;
}

/// Fills in the layout table from the leaves up, each level just before it is arranged.
class AutoLayout {
public:
    AutoLayout(const ChartIndex& index, double innerAspect, unsigned seed, WorkProgress& progress)
        : m_index(index), m_seed(seed), m_layout(index.chart().layout), m_arrangement(index, m_layout) {
        for (StateIndex level = index.tree().size() - 1; level >= rootState && !progress.isCancelled();
             --level) {
            progress.advance();
            const std::vector<StateIndex> children = startingWithInitial(level);
            const auto isPlaced = [&](StateIndex child) {
                return placesState(m_layout.find(shapeOf(child).id));
            };
            if (!children.empty() && std::ranges::none_of(children, isPlaced)) {
                layOut(level, children, level == rootState ? windowGoal : LevelGoal{innerAspect});
            }
            m_arrangement.arrangeInside(level);
            recordMissing(level, children);
        }
    }

    const Placements& layout() const { return m_layout; }

private:
    const StateShape& shapeOf(StateIndex state) const { return m_arrangement.drawing().states[state]; }
    Placement placementOf(const Id& id) const { return placementIn(m_layout, id); }
    Rect placedBoxOf(StateIndex state) const {
        return boxAsPlaced(m_layout.find(shapeOf(state).id), shapeOf(state));
    }

    std::vector<StateIndex> startingWithInitial(StateIndex level) const;
    void layOut(StateIndex level, const std::vector<StateIndex>& children, const LevelGoal& goal);
    void stretchRegions(const std::vector<StateIndex>& children, const LevelLayout& places);
    void placeNotesBelow(StateIndex level, const Rect& contents);
    void recordMissing(StateIndex level, const std::vector<StateIndex>& children);

    const ChartIndex& m_index;
    unsigned m_seed;
    Placements m_layout;
    Arrangement m_arrangement;
};

std::vector<StateIndex> AutoLayout::startingWithInitial(StateIndex level) const {
    std::vector<StateIndex> children = m_index.tree().children(level);
    std::stable_partition(children.begin(), children.end(),
                          [&](StateIndex child) { return shapeOf(child).isInitial; });
    return children;
}

void AutoLayout::layOut(StateIndex level, const std::vector<StateIndex>& children, const LevelGoal& goal) {
    std::vector<Size> sizes;
    std::ranges::transform(children, std::back_inserter(sizes),
                           [&](StateIndex child) { return placedBoxOf(child).size(); });
    const Effort effort = effortFor(m_index);
    const LevelGraph graph =
        graphOfLevel(m_index.tree(), m_arrangement, level, children, std::move(sizes), effort);
    const LevelLayout places = layOutLevel(graph, goal, effort, m_seed);
    const Point corner{metrics::containerPadding, shapeOf(level).header.height + metrics::containerPadding};
    const Point shift = corner - boundsOf(places).corner();
    std::unordered_map<StateIndex, Point> origins;
    for (std::size_t box = 0; box < children.size(); ++box) {
        const StateIndex child = children[box];
        origins[child] = places[box].corner() + shift - placedBoxOf(child).corner();
        setOrigin(m_layout, shapeOf(child).id, origins[child]);
    }
    if (m_index.state(level).kind == StateKind::Parallel && graph.links.empty()) {
        stretchRegions(children, places);
    }
    const auto boxOf = [&](StateIndex end) {
        const StateIndex child = m_index.tree().childToward(level, end);
        const Rect box = end == child ? placedBoxOf(end) : m_arrangement.boxIn(child, end);
        return box.moved(origins[child]);
    };
    placeNotesBelow(level, boundsOf(places).moved(shift));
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

void AutoLayout::placeNotesBelow(StateIndex level, const Rect& contents) {
    Point next{contents.left, contents.bottom + metrics::roomyGap};
    for (const NoteShape& note : m_arrangement.drawing().notes) {
        if (note.home == level && !placesState(m_layout.find(note.id))) {
            setOrigin(m_layout, note.id, next);
            next.x += note.box.width() + metrics::containerPadding;
        }
    }
}

/// Keeps the places that the arrangement found for what is new in a level that was laid out before.
void AutoLayout::recordMissing(StateIndex level, const std::vector<StateIndex>& children) {
    for (const StateIndex child : children) {
        if (!placesState(m_layout.find(shapeOf(child).id))) {
            setOrigin(m_layout, shapeOf(child).id, shapeOf(child).origin);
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

struct Attempt {
    Chart chart;
    std::int64_t cost;
};

Attempt attemptLayout(const ChartIndex& index, unsigned number, WorkProgress& progress) {
    Chart chart = index.chart();
    chart.layout =
        AutoLayout(index, innerAspects[number % std::size(innerAspects)], number, progress).layout();
    return {chart, costOfDrawing(drawChart(ChartIndex(chart)), windowGoal)};
}

bool placesEverything(const ChartIndex& index) {
    const Placements& layout = index.chart().layout;
    for (StateIndex state = rootState + 1; state < index.tree().size(); ++state) {
        if (!placesState(layout.find(index.state(state).id))) {
            return false;
        }
    }
    return std::ranges::all_of(*index.chart().transitions, [&](const Shared<Transition>& transition) {
        const bool isWildcard = transition->from.size() == 1 && wildcardScope(transition->from.front());
        const bool isRows = transition->to.empty() && !transition->pop && !isWildcard;
        return isRows || placesLabel(layout.find(transition->id));
    });
}

} // namespace

void forgetPlace(Placements& layout, const Id& id) {
    Placement kept = placementIn(layout, id);
    kept.x = kept.y = kept.along = kept.across = std::nullopt;
    kept.bends.clear();
    if (!kept.noteText) {
        kept.width = kept.height = std::nullopt;
    }
    storePlacement(layout, id, std::move(kept));
}

Chart withFreshLayout(const Chart& chart, WorkProgress* progress) {
    Chart cleared = chart;
    for (const Id& id : chart.layout.ids()) {
        forgetPlace(cleared.layout, id);
    }
    return withMissingPlaced(cleared, progress);
}

Chart withMissingPlaced(const Chart& chart, WorkProgress* watched) {
    const ChartIndex index(chart);
    if (placesEverything(index)) {
        return chart;
    }
    WorkProgress unwatched;
    WorkProgress& progress = watched ? *watched : unwatched;
    if (effortFor(index) != Effort::Annealed) {
        progress.expect(index.tree().size());
        Chart placed = chart;
        placed.layout = AutoLayout(index, windowGoal.aspect, 0, progress).layout();
        return placed;
    }
    std::vector<std::future<Attempt>> running;
    const bool isTiny = elementCount(index) <= mostElementsForSecondRound;
    const std::size_t attemptCount = std::size(innerAspects) * (isTiny ? 2 : 1);
    running.reserve(attemptCount);
    progress.expect(static_cast<std::int64_t>(attemptCount) * index.tree().size());
    for (unsigned number = 0; number < attemptCount; ++number) {
        running.push_back(std::async(attemptLayout, std::cref(index), number, std::ref(progress)));
    }
    std::vector<Attempt> attempts;
    std::ranges::transform(running, std::back_inserter(attempts), &std::future<Attempt>::get);
    return std::ranges::min(attempts, {}, &Attempt::cost).chart;
}

} // namespace statewick::inline drawings
