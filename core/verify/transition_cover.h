#pragma once

#include "core/verify/breadth_first_search.h"
#include "core/verify/verifier.h"

namespace statewick::search {

/// Generates scenarios that together take every transition that can be taken, as `cover` and `uncovered`.
void writeTransitionCover(BreadthFirstSearch& bfs, Verification& result);

} // namespace statewick::search
