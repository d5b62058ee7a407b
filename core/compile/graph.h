#pragma once

#include "core/runtime/definition/definition.h"

// Facts about a definition that hold whatever its guards say.
namespace statewick::inline analysis {

/// For each state, the indices of its transitions in the order that they are tried: interrupts first.
std::vector<std::vector<int>> transitionsByPriority(const Definition& definition);

/// The value of code that is a literal, or a constant that no variant changes.
std::optional<Value> constantValue(const Definition& definition, const Node& code);

/// The values that such code has, in the chart itself and in the variants that change it.
std::vector<Value> constantValues(const Definition& definition, const Node& code);
/// Whether it has no cooldown or `once`, and no guard or one that is plainly true.
bool isUnguarded(const Definition& definition, const Definition::Transition& transition);

inline bool leadsSomewhere(const Definition::Transition& transition) {
    return transition.pop || !transition.targets.empty();
}
/// Whether a state is a region, or all that a region or the chart holds, so that nothing could take its
/// place.
bool isAlwaysActive(const Definition& definition, StateIndex state);

/// Whether a wildcard is surely off while `leaf` is active.
bool isOffIn(const Definition& definition, const Definition::Transition& transition, StateIndex leaf);

} // namespace statewick::inline analysis
