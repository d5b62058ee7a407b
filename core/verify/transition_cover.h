#pragma once

#include "core/verify/breadth_first_search.h"
#include "core/verify/verifier.h"

namespace statewick::search {

/// Generates scenarios that together take every transition that can be taken, as `cover` and `uncovered`.
/// It skips those that `isCovered` has, and adds its own there.
void writeTransitionCover(BreadthFirstSearch& bfs, std::vector<bool>& isCovered, Verification& result);

} // namespace statewick::search
