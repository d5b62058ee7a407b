#include "core/chart/chart_diff.h"

namespace statewick::inline charts {
namespace {

bool haveSameOwnKeys(const State& first, const State& second) {
    if (&first == &second) {
        return true;
    }
    State firstAlone = first;
    State secondAlone = second;
    firstAlone.children.clear();
    secondAlone.children.clear();
    return firstAlone == secondAlone;
}

void diffStates(const ChartIndex& before, const ChartIndex& after, std::vector<Id>& changed) {
    const auto parentId = [](const ChartIndex& index, StateIndex state) {
        return state == rootState ? Id() : index.state(index.tree().parent(state)).id;
    };
    for (StateIndex state = rootState; state < after.tree().size(); ++state) {
        const StateIndex old = before.indexOf(after.state(state).id);
        if (old == noState || !haveSameOwnKeys(before.state(old), after.state(state)) ||
            parentId(before, old) != parentId(after, state)) {
            changed.push_back(after.state(state).id);
        }
    }
    for (StateIndex state = rootState; state < before.tree().size(); ++state) {
        if (!after.findState(before.state(state).id)) {
            changed.push_back(before.state(state).id);
        }
    }
}

void diffTransitions(const ChartIndex& before, const ChartIndex& after, std::vector<Id>& changed) {
    for (const Shared<Transition>& transition : *after.chart().transitions) {
        const Transition* old = before.findTransition(transition->id);
        if (!old || (old != &*transition && *old != *transition)) {
            changed.push_back(transition->id);
        }
    }
    for (const Shared<Transition>& transition : *before.chart().transitions) {
        if (!after.findTransition(transition->id)) {
            changed.push_back(transition->id);
        }
    }
}

} // namespace

ChartDiff diffCharts(const ChartIndex& before, const ChartIndex& after) {
    ChartDiff diff;
    diff.placements = before.chart().layout.differences(after.chart().layout);
    diff.changesLogic = !haveSameLogic(before.chart(), after.chart());
    if (diff.changesLogic) {
        diffStates(before, after, diff.elements);
        diffTransitions(before, after, diff.elements);
    }
    return diff;
}

} // namespace statewick::inline charts
