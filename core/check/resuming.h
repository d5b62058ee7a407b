#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick::inline analysis {

/// Whether the transition, if it had `resume`, might resume the state.
bool mayGoBackTo(const Definition& definition, const Definition::Transition& transition, StateIndex state);

/// For each state, whether some transition might resume it.
std::vector<bool> resumableStates(const Definition& definition);

} // namespace statewick::inline analysis
