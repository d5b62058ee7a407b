#include "core/chart/edits/transition_edits.h"

#include "core/chart/edits/placement_edits.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

bool leaves(const ChartIndex& index, const Transition& transition, StateIndex state) {
    return std::ranges::any_of(
        transition.from, [&](const std::string& source) { return index.resolveSource(source) == state; });
}

} // namespace

bool isWildcard(const Transition& transition) {
    return std::ranges::any_of(transition.from,
                               [](const std::string& source) { return wildcardScope(source).has_value(); });
}

bool leadsInward(const ChartIndex& index, const Transition& transition) {
    for (const std::string& source : transition.from) {
        const StateIndex from = index.resolve(source);
        const auto isInside = [&](const std::string& target) {
            return index.tree().isInside(index.resolve(target), from) || index.includerOf(target) == from;
        };
        if (from != noState && std::ranges::any_of(transition.to, isInside)) {
            return true;
        }
    }
    return false;
}

bool mayGoBack(const ChartIndex& index, const Transition& transition) {
    return transition.pop || std::ranges::any_of(transition.to, [&index](const std::string& target) {
               const StateIndex state = index.resolve(target);
               return state == noState || isHistory(index.state(state).kind);
           });
}

StateIndex stateDrawnFor(const ChartIndex& index, const std::string& end) {
    const StateIndex state = index.resolveSource(end);
    return state == noState ? index.includerOf(end) : state;
}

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
        dropStrayBends(chart.layout, index, changed);
    }
    return chart;
}

Chart addSource(const ChartIndex& index, const Id& transition, const Id& state) {
    const Transition* found = index.findTransition(transition);
    const StateIndex source = index.indexOf(state);
    if (!found || source <= rootState || leaves(index, *found, source) || isWildcard(*found)) {
        return index.chart();
    }
    Transition changed = *found;
    changed.from.push_back(index.tree().path(source));
    return updateTransition(index, changed);
}

Chart moveEnd(const ChartIndex& index, const TransitionEnd& end, const Id& state) {
    const Transition* found = index.findTransition(end.transition);
    const StateIndex wanted = index.indexOf(state);
    if (!found || wanted <= rootState || state == end.state) {
        return index.chart();
    }
    const StateIndex old = end.state.empty() ? noState : index.indexOf(end.state);
    const auto namesIn = [&index](const References& references, StateIndex named) {
        return std::ranges::any_of(
            references, [&](const std::string& each) { return index.resolveSource(each) == named; });
    };
    // The line to a collapsed state stands for the ends inside it.
    const bool standsIn = old != noState && !namesIn(end.isTarget ? found->to : found->from, old);
    const auto isMoved = [&](const std::string& reference) {
        const StateIndex drawn = stateDrawnFor(index, reference);
        return drawn == old || (standsIn && index.tree().isInside(drawn, old)) ||
               (end.state.empty() && wildcardScope(reference));
    };

    Transition changed = *found;
    References& ends = end.isTarget ? changed.to : changed.from;
    const auto place = std::ranges::find_if(ends, isMoved) - ends.begin();
    std::erase_if(ends, isMoved);
    if (!namesIn(ends, wanted)) {
        ends.insert(ends.begin() + place, index.tree().path(wanted));
    }
    changed.pop = changed.pop && !end.isTarget;
    changed.resume = changed.resume && mayGoBack(index, changed);
    if (isWildcard(*found) && !isWildcard(changed)) {
        changed.except.clear();
        changed.reenter = false;
    }
    if (leadsInward(index, changed) != leadsInward(index, *found)) {
        changed.internal = leadsInward(index, changed);
    }
    return updateTransition(index, changed);
}

bool canBeException(const ChartIndex& index, const Transition& wildcard, StateIndex state) {
    const StateIndex scope = isWildcard(wildcard) ? index.resolveSource(wildcard.from.front()) : noState;
    if (scope == noState || state <= rootState || isHistory(index.state(state).kind)) {
        return false;
    }
    // Outside the scope, only a state of another region can be active with it.
    const StateIndex common = index.tree().commonAncestor(scope, state);
    return common != state && (common == scope || index.state(common).kind == StateKind::Parallel);
}

bool isException(const ChartIndex& index, const Transition& wildcard, StateIndex state) {
    return std::ranges::any_of(
        wildcard.except, [&](const std::string& reference) { return index.resolve(reference) == state; });
}

Chart toggleExceptions(const ChartIndex& index, const Id& wildcard, const std::vector<Id>& states) {
    const Transition* found = index.findTransition(wildcard);
    if (!found) {
        return index.chart();
    }
    Transition changed = *found;
    std::unordered_set<StateIndex> listed;
    for (const Id& id : states) {
        const StateIndex state = index.indexOf(id);
        if (state != noState && isException(index, changed, state)) {
            listed.insert(state);
        } else if (canBeException(index, changed, state)) {
            changed.except.push_back(index.tree().path(state));
        }
    }
    if (changed == *found) {
        std::erase_if(changed.except, [&](const std::string& reference) {
            return listed.contains(index.resolve(reference));
        });
    }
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

std::vector<int> positionsSharingASource(const ChartIndex& index, const Id& id) {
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

} // namespace statewick::inline charts
