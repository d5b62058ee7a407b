#include "core/chart/transition_edits.h"

#include <algorithm>

namespace statewick {
namespace {

bool leaves(const ChartIndex& index, const Transition& transition, StateIndex state) {
    return std::ranges::any_of(
        transition.from, [&](const std::string& source) { return index.resolveSource(source) == state; });
}

} // namespace

Transition transitionBetween(const ChartIndex& index, const std::vector<Id>& sources,
                             const std::optional<Id>& target) {
    const StateTree& tree = index.tree();
    Transition transition;
    transition.id = randomId();
    const StateIndex to = target ? index.indexOf(*target) : noState;
    if (to > rootState) {
        transition.to = {tree.path(to)};
    }
    for (const Id& source : sources) {
        if (const StateIndex from = index.indexOf(source); from > rootState) {
            transition.from.push_back(tree.path(from));
            transition.internal = transition.internal || tree.isInside(to, from);
        }
    }
    return transition;
}

Transition wildcardTransition(const ChartIndex& index, const Id& scope, const std::optional<Id>& target) {
    Transition transition = transitionBetween(index, {}, target);
    transition.from = {wildcardFor(index.tree().path(std::max(index.indexOf(scope), rootState)))};
    transition.first = true;
    return transition;
}

Chart addTransition(const Chart& chart, Transition transition) {
    Chart result = chart;
    result.transitions.edit().emplace_back(std::move(transition));
    return result;
}

Chart updateTransition(const ChartIndex& index, const Transition& changed) {
    Chart chart = index.chart();
    if (const int position = index.positionOf(changed.id); position >= 0) {
        chart.transitions.edit()[position] = changed;
    }
    return chart;
}

Chart addSource(const ChartIndex& index, const Id& transition, const Id& state) {
    const Transition* found = index.findTransition(transition);
    const StateIndex source = index.indexOf(state);
    const auto isWildcard = [](const std::string& from) { return wildcardScope(from).has_value(); };
    if (!found || source <= rootState || leaves(index, *found, source) ||
        std::ranges::any_of(found->from, isWildcard)) {
        return index.chart();
    }
    Transition changed = *found;
    changed.from.push_back(index.tree().path(source));
    return updateTransition(index, changed);
}

Chart reorderTransition(const ChartIndex& index, const Id& id, int position) {
    Chart chart = index.chart();
    if (const int from = index.positionOf(id); from >= 0) {
        std::vector<Shared<Transition>>& transitions = chart.transitions.edit();
        const Shared<Transition> moved = transitions[from];
        transitions.erase(transitions.begin() + from);
        transitions.insert(
            transitions.begin() + std::clamp(position, 0, static_cast<int>(transitions.size())), moved);
    }
    return chart;
}

std::vector<int> rivalPositions(const ChartIndex& index, const Id& id) {
    const Transition* own = index.findTransition(id);
    std::vector<int> positions;
    if (!own) {
        return positions;
    }
    std::vector<bool> isSource(index.tree().size());
    for (const std::string& source : own->from) {
        if (const StateIndex state = index.resolveSource(source); state != noState) {
            isSource[state] = true;
        }
    }
    const auto isShared = [&](const std::string& source) {
        const StateIndex state = index.resolveSource(source);
        return state != noState && isSource[state];
    };
    int position = 0;
    for (const Shared<Transition>& other : *index.chart().transitions) {
        if (other->id == id || std::ranges::any_of(other->from, isShared)) {
            positions.push_back(position);
        }
        ++position;
    }
    return positions;
}

} // namespace statewick
