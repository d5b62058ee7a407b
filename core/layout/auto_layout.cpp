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
constexpr LevelGoal innerGoals[] = {{1.9, 0, Heading::Right}, {0.8, 0, Heading::Left},
                                    {3.0, 0, Heading::Down},  {1.5, 0, Heading::Left},
                                    {0.8, 0, Heading::Right}, {1.9, 0, Heading::Down}};
constexpr std::size_t mostElementsForSecondRound = 32;
constexpr std::size_t mostElementsForAllGoals = 80;
constexpr std::size_t mostElementsToAnneal = 240;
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
    AutoLayout(const ChartIndex& index, const NoteSubjects& subjects, const LevelGoal& innerGoal,
               unsigned seed, WorkProgress& progress)
        : m_index(index), m_subjects(subjects), m_seed(seed), m_layout(index.chart().layout),
          m_arrangement(index, m_layout) {
        for (StateIndex level = index.tree().size() - 1; level >= rootState && !progress.isCancelled();
             --level) {
            progress.advance();
            const std::vector<StateIndex> children = startingWithInitial(level);
            const auto isPlaced = [&](StateIndex child) {
                return placesState(m_layout.find(shapeOf(child).id));
            };
            if (!children.empty() && std::ranges::none_of(children, isPlaced)) {
                LevelGoal goal = level == rootState ? windowGoal : innerGoal;
                // Only the routes can tell whether that is worth its price, so every other attempt pays it.
                goal.costOfStraySource *= seed % 2 == 0 ? 1 : 4;
                layOut(level, children, goal);
            }
            m_arrangement.arrangeInside(level);
            recordMissing(children);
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
    void resize(StateIndex state, Size size);
    void recordMissing(const std::vector<StateIndex>& children);

    const ChartIndex& m_index;
    const NoteSubjects& m_subjects;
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
        graphOfLevel(m_index.tree(), m_arrangement, level, children, std::move(sizes), m_subjects, effort);
    const LevelLayout places = layOutLevel(graph, goal, effort, m_seed);
    const Point corner{metrics::containerPadding, shapeOf(level).header.height + metrics::containerPadding};
    const Point shift = corner - boundsOf(places).corner();
    std::unordered_map<StateIndex, Point> origins;
    std::size_t box = 0;
    for (const StateIndex child : children) {
        const Rect& place = places[box++];
        resize(child, place.size());
        origins[child] = place.corner() + shift - placedBoxOf(child).corner();
        setOrigin(m_layout, shapeOf(child).id, origins[child]);
    }
    const auto boxOf = [&](StateIndex end) {
        const StateIndex child = m_index.tree().childToward(level, end);
        const Rect own = end == child ? placedBoxOf(end) : m_arrangement.boxIn(child, end);
        return own.moved(origins[child]);
    };
    const Drawing& drawing = m_arrangement.drawing();
    for (const int transition : m_arrangement.labelsIn(level)) {
        const Id& id = drawing.transitions[transition].id;
        const Rect& place = places[box++];
        const LabelFrame frame(m_index.tree(), drawing.connections[transition], {}, boxOf);
        // A container makes room only for a label that has a place; but the root has no border.
        const bool findsItsWay = level == rootState && effort == Effort::Annealed && frame.hasEnds();
        if (place != Rect() && !findsItsWay && !placesLabel(m_layout.find(id))) {
            m_layout.set(id, frame.placing(place.centre() + shift, placementOf(id)));
        }
    }
    for (const NoteShape& note : drawing.notes) {
        if (note.home != level) {
            continue;
        }
        if (const Rect& place = places[box++]; !placesState(m_layout.find(note.id))) {
            setOrigin(m_layout, note.id, place.corner() + shift);
        }
    }
}

void AutoLayout::resize(StateIndex state, Size size) {
    const Size before = placedBoxOf(state).size();
    Placement placement = placementOf(shapeOf(state).id);
    placement.width = size.width > before.width ? size.width : placement.width;
    placement.height = size.height > before.height ? size.height : placement.height;
    storePlacement(m_layout, shapeOf(state).id, std::move(placement));
}

/// Keeps the places that the arrangement found for what is new in a level that was laid out before.
void AutoLayout::recordMissing(const std::vector<StateIndex>& children) {
    for (const StateIndex child : children) {
        if (!placesState(m_layout.find(shapeOf(child).id))) {
            setOrigin(m_layout, shapeOf(child).id, shapeOf(child).origin);
        }
    }
}

struct Attempt {
    Chart chart;
    std::int64_t cost;
};

Attempt attemptLayout(const ChartIndex& index, const NoteSubjects& subjects, unsigned number,
                      WorkProgress& progress) {
    Chart chart = index.chart();
    chart.layout =
        AutoLayout(index, subjects, innerGoals[number % std::size(innerGoals)], number, progress).layout();
    return {chart, progress.isCancelled() ? 0 : costOfDrawing(drawChart(ChartIndex(chart)), windowGoal)};
}

/// Each is judged by its routes, which in a tangle take long to find and are bad whatever is tried.
std::size_t attemptsFor(const ChartIndex& index) {
    const std::size_t elements = elementCount(index);
    const bool isTangle =
        index.chart().transitions->size() > 4 * static_cast<std::size_t>(index.tree().size());
    if (effortFor(index) != Effort::Annealed || isTangle) {
        return 1;
    }
    if (elements > mostElementsForAllGoals) {
        return 2;
    }
    return std::size(innerGoals) * (elements <= mostElementsForSecondRound ? 2 : 1);
}

bool placesEverything(const ChartIndex& index) {
    const Placements& layout = index.chart().layout;
    for (StateIndex state = rootState + 1; state < index.tree().size(); ++state) {
        if (!placesState(layout.find(index.state(state).id))) {
            return false;
        }
    }
    return true;
}

Chart withRestPlaced(const ChartIndex& index, const NoteSubjects& subjects, WorkProgress* watched) {
    WorkProgress unwatched;
    WorkProgress& progress = watched ? *watched : unwatched;
    const std::size_t attemptCount = attemptsFor(index);
    progress.expect(static_cast<std::int64_t>(attemptCount) * index.tree().size());
    if (attemptCount == 1) {
        Chart placed = index.chart();
        placed.layout = AutoLayout(index, subjects, innerGoals[0], 0, progress).layout();
        return placed;
    }
    std::vector<std::future<Attempt>> running;
    running.reserve(attemptCount);
    for (unsigned number = 0; number < attemptCount; ++number) {
        running.push_back(
            std::async(attemptLayout, std::cref(index), std::cref(subjects), number, std::ref(progress)));
    }
    std::vector<Attempt> attempts;
    std::ranges::transform(running, std::back_inserter(attempts), &std::future<Attempt>::get);
    return std::ranges::min(attempts, {}, &Attempt::cost).chart;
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
    return withRestPlaced(ChartIndex(cleared), subjectsOfNotes(ChartIndex(chart)), progress);
}

Chart withMissingPlaced(const Chart& chart, WorkProgress* progress) {
    const ChartIndex index(chart);
    return placesEverything(index) ? chart : withRestPlaced(index, subjectsOfNotes(index), progress);
}

} // namespace statewick::inline drawings
