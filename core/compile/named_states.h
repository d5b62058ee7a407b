#pragma once

#include "core/compile/compilation.h"

namespace statewick {

/// For two compilations with one tree, whose elements may have moved between files: the first state whose own
/// keys or transitions name other states in `after` than in `before`. noState if there is none.
StateIndex findChangeInNamedStates(const Compilation& before, const Compilation& after);

} // namespace statewick
