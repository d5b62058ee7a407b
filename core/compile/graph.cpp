#include "core/compile/graph.h"

#include <algorithm>

namespace statewick::inline analysis {

std::vector<std::vector<int>> transitionsByPriority(const Definition& definition) {
    std::vector<std::vector<int>> lists(definition.states.size());
    for (const bool interrupts : {true, false}) {
        for (int index = 0; std::cmp_less(index, definition.transitions.size()); ++index) {
            if (definition.transitions[index].first == interrupts) {
                lists[definition.transitions[index].source].push_back(index);
            }
        }
    }
    return lists;
}

std::optional<Value> constantValue(const Definition& definition, const Node& code) {
    if (code.op == Op::Literal) {
        return code.literal;
    }
    if (code.op == Op::Constant && !definition.constants[code.index].values.empty()) {
        return definition.constants[code.index].values.front();
    }
    return std::nullopt;
}

bool isUnguarded(const Definition& definition, const Definition::Transition& transition) {
    return !transition.guard || constantValue(definition, transition.guard->tree) == Value(true);
}

bool isOffIn(const Definition& definition, const Definition::Transition& transition, StateIndex leaf) {
    const auto holdsLeaf = [&](StateIndex state) { return definition.tree.isAtOrInside(leaf, state); };
    return std::ranges::any_of(transition.except, holdsLeaf) ||
           (transition.sparesItsTargets() && std::ranges::all_of(transition.targets, holdsLeaf));
}

} // namespace statewick::inline analysis
