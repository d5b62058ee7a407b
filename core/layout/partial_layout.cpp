#include "core/layout/partial_layout.h"

#include "core/chart/edits/fragment.h"
#include "core/chart/edits/placement_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/metrics.h"
#include "core/drawing/rect_index.h"
#include "core/layout/auto_layout.h"

#include <algorithm>
#include <map>

namespace statewick::inline drawings {
namespace {

Rect areaOf(const Drawing& drawing, const std::vector<StateIndex>& states) {
    return boundsOf(states, [&](StateIndex state) { return drawing.states[state].box; });
}

/// Forgets the labels that have an end in `part`, and the notes inside its states.
void forgetAttachments(Placements& layout, const ChartIndex& index, const ChartIndex& part) {
    const auto isInPart = [&](StateIndex end) {
        return end != rootState && part.findState(index.state(end).id);
    };
    const std::vector<Connection> connections = connectionsOf(index);
    for (std::size_t position = 0; position < connections.size(); ++position) {
        if (std::ranges::any_of(connections[position].sources, isInPart) ||
            std::ranges::any_of(connections[position].targets, isInPart)) {
            forgetPlace(layout, (*index.chart().transitions)[position]->id);
        }
    }
    dropPagePlacements(layout,
                       [&](const Id&, const Id& page) { return !page.empty() && part.findState(page); });
    for (const Id& note : layout.noteIds()) {
        if (const Id& parent = layout.find(note)->noteParent; !parent.empty() && part.findState(parent)) {
            forgetPlace(layout, note);
        }
    }
}

void layOutSiblings(Chart& chart, const ChartIndex& index, StateIndex level,
                    const std::vector<StateIndex>& states, WorkProgress* progress) {
    const Drawing before = arrangeChart(index, level);
    std::unordered_set<Id> ids;
    for (const StateIndex state : states) {
        ids.insert(index.state(state).id);
    }
    const ChartIndex part(withFreshLayout(excerptOf(index, ids), progress));
    if (progress && progress->isCancelled()) {
        return;
    }
    const Drawing fresh = arrangeChart(part);

    forgetAttachments(chart.layout, index, part);
    const auto copyPlace = [&](const Id& id) {
        if (const Placement* placement = part.chart().layout.find(id)) {
            chart.layout.set(id, *placement);
        }
    };
    for (StateIndex state = rootState + 1; state < part.tree().size(); ++state) {
        copyPlace(part.state(state).id);
    }
    for (const Shared<Transition>& transition : *part.chart().transitions) {
        copyPlace(transition->id);
    }
    for (const NoteShape& note : fresh.notes) {
        if (note.home != rootState) {
            copyPlace(note.id);
        }
    }

    RectIndex others;
    for (const StateIndex sibling : index.tree().children(level)) {
        if (const StateShape& shape = before.states[sibling]; !ids.contains(shape.id)) {
            others.add(shape.box);
            setOrigin(chart, shape.id, shape.origin);
        }
    }
    const std::vector<StateIndex> placed = part.tree().children(rootState);
    const Rect area = areaOf(fresh, placed);
    const Rect wish = Rect::at(areaOf(before, states).corner(), area.size());
    const Rect spot =
        others.isFree(wish.grown(metrics::stateToState)) ? wish : others.nearestFree(wish, metrics::roomyGap);
    for (const StateIndex state : placed) {
        setOrigin(chart, fresh.states[state].id, fresh.states[state].origin + spot.corner() - area.corner());
    }
}

} // namespace

Chart withFreshLayoutOf(const Chart& chart, const std::unordered_set<Id>& ids, WorkProgress* progress) {
    const ChartIndex index(chart);
    std::map<StateIndex, std::vector<StateIndex>> byParent;
    for (const StateIndex state : outermostStates(index, ids)) {
        byParent[index.tree().parent(state)].push_back(state);
    }
    Chart result = chart;
    for (const auto& [level, states] : byParent) {
        layOutSiblings(result, index, level, states, progress);
    }
    return withMissingPlaced(result, progress);
}

} // namespace statewick::inline drawings
