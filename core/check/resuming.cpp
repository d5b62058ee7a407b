#include "core/check/resuming.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

bool mayRemember(const Definition& definition, StateIndex history, StateIndex state) {
    const StateTree& tree = definition.tree;
    const StateIndex owner = tree.parent(history);
    const StateKind kind = definition.kindOf(history);
    return isHistory(kind) && state != rootState &&
           (tree.isAtOrInside(owner, state) || tree.parent(state) == owner ||
            (kind == StateKind::DeepHistory && tree.isInside(state, owner)));
}

} // namespace

bool mayGoBackTo(const Definition& definition, const Definition::Transition& transition, StateIndex state) {
    return transition.pop || std::ranges::any_of(transition.targets, [&](StateIndex target) {
               return mayRemember(definition, target, state);
           });
}

std::vector<bool> resumableStates(const Definition& definition) {
    const StateTree& tree = definition.tree;
    std::vector<bool> isResumable(tree.size());
    std::vector<bool> isSeen(tree.size());
    for (const Definition::Transition& transition : definition.transitions) {
        if (transition.resume && transition.pop) {
            isResumable.assign(tree.size(), true);
            break;
        }
        for (const StateIndex target : transition.targets) {
            if (!transition.resume || !isHistory(definition.kindOf(target)) || isSeen[target]) {
                continue;
            }
            isSeen[target] = true;
            const StateIndex owner = tree.parent(target);
            for (StateIndex inner = owner; inner < tree.end(owner); ++inner) {
                isResumable[inner] = isResumable[inner] || mayRemember(definition, target, inner);
            }
            for (StateIndex outer = owner; outer > rootState; outer = tree.parent(outer)) {
                isResumable[outer] = true;
            }
        }
    }
    return isResumable;
}

} // namespace statewick::inline analysis
