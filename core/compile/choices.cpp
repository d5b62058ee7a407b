#include "core/base/phrase.h"
#include "core/compile/graph.h"
#include "core/compile/passes.h"

#include <algorithm>

namespace statewick::inline analysis {

void findChoicesWithoutElse(Compilation& compilation) {
    const Definition& definition = compilation.definition;
    std::vector<bool> hasWayOut(definition.states.size());
    for (const Definition::Transition& transition : definition.transitions) {
        const std::vector<Value> weights =
            transition.weight ? constantValues(definition, transition.weight->tree) : std::vector<Value>{1};
        const bool canWeighNothing = weights.empty() || std::ranges::any_of(weights, [](const Value& weight) {
                                         return weight.asInt() <= 0;
                                     });
        if (transition.isEventless() && isUnguarded(definition, transition) && !transition.targets.empty() &&
            !transition.wildcard && !canWeighNothing) {
            hasWayOut[transition.source] = true;
        }
    }
    for (StateIndex state = rootState; state < definition.tree.size(); ++state) {
        if (definition.kindOf(state) == StateKind::Choice && !hasWayOut[state]) {
            compilation.report(
                ProblemCode::ChoiceWithoutElse, compilation.states[state], {},
                phrase("this choice may have no way out; add a last transition with a target, no "
                       "event and no guard"));
        }
    }
}

} // namespace statewick::inline analysis
