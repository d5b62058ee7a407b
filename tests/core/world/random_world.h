#pragma once

#include "tests/core/world/scratch_world.h"

#include <random>

namespace statewick::test {

/// Adds the templates `k0` to `k2`, and returns entries for that many agents of each, from `k0-1` on. Each
/// has the variant `quick`, and the task `walk`.
std::string fillRandomWorld(ScratchWorld& world, std::minstd_rand& random, int count);

} // namespace statewick::test
