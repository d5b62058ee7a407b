#include "core/export/foreign/qt_departures.h"

#include "core/base/phrase.h"
#include "core/export/foreign/chart_facts.h"

#include <algorithm>

namespace statewick::foreign {
namespace {

struct PlacedTransition {
    const Definition::Transition* transition;
    int depth;
    /// noState if it leaves nothing.
    StateIndex domain;
};

/// `later` has a source that comes after that of `earlier`, or inside it.
bool qtMaySwap(const Definition& chart, const PlacedTransition& earlier, const PlacedTransition& later) {
    if (later.depth <= earlier.depth || !competeForAnEvent(*earlier.transition, *later.transition)) {
        return false;
    }
    const StateTree& tree = chart.tree;
    const StateIndex source = earlier.transition->source;
    const StateIndex common = tree.commonAncestor(source, later.transition->source);
    const bool bothAct = earlier.transition->action && later.transition->action;
    const bool bothMove = earlier.domain != noState && later.domain != noState;
    if (common != source) {
        const bool conflict = bothMove && (tree.isAtOrInside(common, earlier.domain) ||
                                           tree.isAtOrInside(common, later.domain));
        return chart.isParallel(common) && (bothAct || conflict);
    }
    // The outer one is chosen too only by a region that comes before the inner one.
    for (StateIndex inner = later.transition->source; bothAct && !bothMove && inner != source;
         inner = tree.parent(inner)) {
        if (chart.isRegion(inner) && inner != tree.parent(inner) + 1) {
            return true;
        }
    }
    return false;
}

} // namespace

void listQtDepartures(const Definition& chart, Conversion& conversion) {
    constexpr std::size_t mostCompared = 4000;
    if (std::ranges::count(chart.states, StateKind::Parallel, &Definition::State::kind) == 0) {
        return;
    }
    if (chart.transitions.size() > mostCompared) {
        return conversion.addCaveat(
            phrase("where regions take transitions together, Qt puts the deeper one first; "
                   "the standard and Statewick do not"));
    }
    std::vector<int> depths(chart.states.size());
    for (StateIndex state = rootState + 1; state < chart.tree.size(); ++state) {
        depths[state] = depths[chart.tree.parent(state)] + 1;
    }
    std::vector<PlacedTransition> placed;
    placed.reserve(chart.transitions.size());
    for (const Definition::Transition& transition : chart.transitions) {
        placed.push_back(
            {&transition, depths[transition.source],
             transition.targets.empty() ? noState : chart.domainOf(transition, transition.targets)});
    }
    for (auto later = placed.begin(); later != placed.end(); ++later) {
        const auto earlier = std::find_if(placed.begin(), later, [&](const PlacedTransition& each) {
            return qtMaySwap(chart, each, *later);
        });
        if (earlier != later) {
            conversion.addCaveat(
                *later->transition,
                phrase("Qt puts this ahead of {}, being deeper; the standard and Statewick do not",
                       chart.describe(*earlier->transition)));
        }
    }
}

} // namespace statewick::foreign
