#pragma once

#include "core/runtime/machine/program.h"

namespace statewick::inline comparing {

/// A sentence for each thing that a save of `before` can hold, and that `after` has no place for.
std::vector<std::string> listSaveLosses(const Program& before, const Program& after);

} // namespace statewick::inline comparing
