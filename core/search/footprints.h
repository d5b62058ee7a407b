#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick::search {

/// Variables whose indices differ by a multiple of 64 share a bit, which can only make a set larger.
using VariableSet = std::uint64_t;

constexpr VariableSet setOfVariable(int variable) {
    return VariableSet{1} << (variable % 64);
}

/// The variables that each piece of a chart's code may read or write.
struct Footprints {
    explicit Footprints(const Definition& definition);

    // These run in step with the definition's lists.
    std::vector<VariableSet> guards;
    std::vector<VariableSet> actions;
    /// With the delays of the timers that the state starts.
    std::vector<VariableSet> entries;
    std::vector<VariableSet> exits;
    std::vector<VariableSet> rules;

    VariableSet ticks = 0;
    /// What a run can depend on without an observer hearing of it.
    VariableSet unobserved = 0;
};

} // namespace statewick::search
