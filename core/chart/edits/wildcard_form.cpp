#include "core/chart/edits/wildcard_form.h"

#include <algorithm>
#include <set>

namespace statewick::inline charts {
namespace {

constexpr std::size_t sourcesForEachException = 3;
constexpr std::size_t mostExceptions = 3;

/// The states that a wildcard would stand for.
struct WildcardReach {
    StateIndex scope = noState;
    /// The sources, and the states around them out to the scope.
    std::set<StateIndex> covered;
};

/// An interrupt on a parent would overtake those of a chart that includes this one, and a timer, `@done` or
/// `@failed` there is the parent's own.
bool meansTheSameOnAParent(const Transition& transition) {
    return !transition.first && transition.after.empty() && transition.weight.empty() &&
           transition.except.empty() && std::ranges::count(transition.on, ownDoneEventName) == 0 &&
           std::ranges::count(transition.on, failedEventName) == 0;
}

/// Only for plain leaves, since the game's hooks are told a leaf as the source of a wildcard. None may be in
/// a region of its own, for a wildcard runs once where each region would run its transition.
std::optional<WildcardReach> reachOver(const ChartIndex& index, const References& references) {
    const StateTree& tree = index.tree();
    WildcardReach reach;
    std::vector<StateIndex> sources;
    for (const std::string& reference : references) {
        const StateIndex source = sources.emplace_back(index.resolve(reference));
        if (source <= rootState || !tree.isLeaf(source) || index.state(source).kind != StateKind::Ordinary ||
            !index.state(source).includedChart.empty()) {
            return std::nullopt;
        }
        reach.scope = reach.scope == noState ? tree.parent(source) : tree.commonAncestor(reach.scope, source);
    }
    reach.covered.insert(reach.scope);
    for (StateIndex state : sources) {
        while (reach.covered.insert(state).second) {
            state = tree.parent(state);
        }
    }
    const auto isPlain = [&](StateIndex state) { return index.state(state).kind == StateKind::Ordinary; };
    return std::ranges::all_of(reach.covered, isPlain) ? std::optional(std::move(reach)) : std::nullopt;
}

/// A wildcard leaves every state inside its scope. The sources' own transitions keep a parent that also
/// holds the target, and where a history or a pop leads is not known.
bool leavesTheSameStates(const ChartIndex& index, const WildcardReach& reach,
                         const std::vector<StateIndex>& targets, bool pops) {
    const StateTree& tree = index.tree();
    return std::ranges::none_of(reach.covered, [&](StateIndex parent) {
        const auto mayLeadInside = [&](StateIndex target) {
            return tree.isInside(target, parent) || isHistory(index.state(target).kind);
        };
        return parent != reach.scope && !tree.isLeaf(parent) &&
               (pops || std::ranges::any_of(targets, mayLeadInside));
    });
}

/// Whether a wildcard would be off in a source, unless it re-enters.
bool mayBeActiveWithASource(const ChartIndex& index, const WildcardReach& reach, StateIndex target) {
    const StateIndex common = index.tree().commonAncestor(reach.scope, target);
    return reach.covered.contains(target) || common == target ||
           index.state(common).kind == StateKind::Parallel;
}

/// The outermost states in the scope that hold no source. A final counts even at the top level, since it
/// stays active in a chart that includes this one. Nothing if there are more than `most`.
std::optional<References> exceptionsTo(const ChartIndex& index, const WildcardReach& reach, StateIndex spared,
                                       std::size_t most) {
    const StateTree& tree = index.tree();
    References exceptions;
    for (StateIndex state = reach.scope; state < tree.end(reach.scope) && exceptions.size() <= most;) {
        const bool isCovered = reach.covered.contains(state);
        if (!isCovered && state != spared && !isHistory(index.state(state).kind)) {
            exceptions.push_back(tree.path(state));
        }
        state = isCovered ? state + 1 : tree.end(state);
    }
    return exceptions.size() <= most ? std::optional(std::move(exceptions)) : std::nullopt;
}

} // namespace

std::optional<Transition> wildcardFormOf(const ChartIndex& index, const TransitionMerge& merge,
                                         Precedence& precedence) {
    const Transition& merged = merge.merged;
    if (merged.from.size() < sourcesForEachException || !meansTheSameOnAParent(merged)) {
        return std::nullopt;
    }
    std::vector<StateIndex> targets;
    targets.reserve(merged.to.size());
    for (const std::string& target : merged.to) {
        targets.push_back(index.resolve(target));
    }
    const std::optional<WildcardReach> reach = reachOver(index, merged.from);
    if (!reach || std::ranges::count(targets, noState) > 0 ||
        !leavesTheSameStates(index, *reach, targets, merged.pop)) {
        return std::nullopt;
    }
    const bool sparesTarget = targets.size() == 1 && !mayBeActiveWithASource(index, *reach, targets.front());
    std::optional<References> exceptions =
        exceptionsTo(index, *reach, sparesTarget ? targets.front() : noState,
                     std::min(mostExceptions, merged.from.size() / sourcesForEachException));
    // A rival would either overtake the wildcard, or hide it where it seems to apply.
    const auto hasRival = [&](StateIndex state) { return precedence.hasRival(state, merge.positions); };
    if (!exceptions || std::ranges::any_of(reach->covered, hasRival)) {
        return std::nullopt;
    }
    Transition wildcard = merged;
    wildcard.from = {wildcardFor(index.tree().path(reach->scope))};
    wildcard.except = std::move(*exceptions);
    wildcard.reenter = !targets.empty() && !sparesTarget;
    wildcard.internal = false;
    return wildcard;
}

} // namespace statewick::inline charts
