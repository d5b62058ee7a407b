#pragma once

#include "core/runtime/machine/program.h"

namespace statewick::test {

/// A RandomChart with nested and parallel states, histories and stacks; and on top of it timers, wide
/// inputs, values of every type, and variables that matter only through others, or not at all.
std::shared_ptr<const Program> richProgram(unsigned seed, bool usesNewWords);

} // namespace statewick::test
