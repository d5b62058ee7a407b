#pragma once

#include "core/compare/behaviour/pairing.h"
#include "core/runtime/machine/program.h"

namespace statewick::inline comparing {

/// Where two machines are built differently, once names, plain groups, multi-froms and wildcards are seen
/// through.
struct StructuralGap {
    /// If so, every game gets the same replies, calls and messages from both. If not, it still may.
    bool isNone = true;
    /// For each version, the states that differ. The root stands for the settings and the events.
    std::array<std::vector<StateIndex>, 2> states = {};
};

/// Compares normal forms, in which each leaf lists what it tries for each event, and what that leaves and
/// enters. Variants are not looked at.
StructuralGap findStructuralGap(const Program& before, const Program& after, const Pairing& pairing);

} // namespace statewick::inline comparing
