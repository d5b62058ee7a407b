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

std::vector<Value> constantValues(const Definition& definition, const Node& code) {
    if (code.op != Op::Constant) {
        return code.op == Op::Literal ? std::vector{code.literal} : std::vector<Value>();
    }
    std::vector<Value> all = definition.constants[code.index].values;
    for (const Definition::Variant& variant : definition.variants) {
        for (const auto& [constant, values] : variant.constants) {
            if (constant == code.index && std::ranges::count(all, values.front()) == 0) {
                all.push_back(values.front());
            }
        }
    }
    return all;
}

std::optional<Value> constantValue(const Definition& definition, const Node& code) {
    const std::vector<Value> values = constantValues(definition, code);
    return values.size() == 1 ? std::optional(values.front()) : std::nullopt;
}

bool isUnguarded(const Definition& definition, const Definition::Transition& transition) {
    return !transition.isRationed() &&
           (!transition.guard || constantValue(definition, transition.guard->tree) == Value(true));
}

bool isAlwaysActive(const Definition& definition, StateIndex state) {
    const StateTree& tree = definition.tree;
    while (state != rootState && state == tree.parent(state) + 1 &&
           tree.end(state) == tree.end(tree.parent(state)) && !definition.isRegion(state)) {
        state = tree.parent(state);
    }
    return state == rootState || definition.isRegion(state);
}

bool isOffIn(const Definition& definition, const Definition::Transition& transition, StateIndex leaf) {
    const auto holdsLeaf = [&](StateIndex state) { return definition.tree.isAtOrInside(leaf, state); };
    return std::ranges::any_of(transition.except, holdsLeaf) ||
           (transition.sparesItsTargets() && std::ranges::all_of(transition.targets, holdsLeaf));
}

} // namespace statewick::inline analysis
