#pragma once

#include "core/runtime/machine/program.h"

namespace statewick::test {

/// All that a game can see of a run on random inputs: replies, states, variables, timers, calls and hooks.
/// The game answers and vetoes by the same dice, so a call too many or too few changes all that follows.
std::vector<std::string> recordOfRandomRun(std::shared_ptr<const Program> program, unsigned seed, int inputs);

} // namespace statewick::test
