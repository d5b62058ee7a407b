#include "core/chart/edits/inlining.h"

#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/references.h"
#include "core/chart/rewrite.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

void prefixStateIds(State& parent, const Id& prefix) {
    for (Shared<State>& child : parent.children) {
        child.edit().id.insert(0, prefix);
        prefixStateIds(child.edit(), prefix);
    }
}

void addIncludedLayout(Placements& layout, Placements included, const Id& includer, const Id& prefix) {
    dropPagePlacements(included, [](const Id&, const Id&) { return true; });
    for (const Id& id : included.ids()) {
        Placement placement = *included.find(id);
        if (placement.noteText) {
            placement.noteParent = placement.noteParent.empty() ? includer : prefix + placement.noteParent;
        }
        for (Bend& bend : placement.bends) {
            bend.state.insert(0, prefix);
        }
        layout.set(prefix + id, std::move(placement));
    }
}

} // namespace

Chart withChartInlined(const ChartIndex& index, StateIndex includer, const Chart& included,
                       const Id& outerPrefix) {
    const ChartIndex alone(withFullPaths(included));
    const std::string scope = index.tree().path(includer);
    const auto fromOutside = [&](const std::string& reference, const State* /*owner*/) {
        const bool isItsOwn = alone.resolve(reference) != noState || alone.includerOf(reference) != noState;
        return isItsOwn ? scope + '/' + reference : reference;
    };
    Chart inner = rewritten(alone.chart(), {.reference = fromOutside});
    const State& written = index.state(includer);
    const Id prefix = written.keepsIds ? outerPrefix : includedIdPrefix(written);
    prefixStateIds(inner.root.edit(), prefix);

    Chart chart = index.chart();
    State& holder = editState(chart, index, includer);
    holder.includedChart.clear();
    holder.with.clear();
    holder.keepsIds = false;
    holder.children = inner.root->children;
    holder.kind = holder.kind == StateKind::Ordinary ? inner.root->kind : holder.kind;
    holder.initial = holder.initial.empty() ? inner.root->initial : holder.initial;

    std::vector<Shared<Transition>>& transitions = inner.transitions.edit();
    for (Shared<Transition>& transition : transitions) {
        Transition& changed = transition.edit();
        changed.id.insert(0, prefix);
        std::ranges::replace(changed.from, wildcardFor({}), wildcardFor(scope));
    }
    // They come first in priority.
    transitions.insert(transitions.end(), chart.transitions->begin(), chart.transitions->end());
    chart.transitions = inner.transitions;
    addIncludedLayout(chart.layout, inner.layout, holder.id, prefix);
    return chart;
}

} // namespace statewick::inline charts
