#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick::search {

/// A bit for each variable. Those whose indices differ by 64 share a bit, which can only make a set larger.
using VariableSet = std::uint64_t;

constexpr VariableSet setOfVariable(int variable) {
    return VariableSet{1} << (variable % 64);
}

/// The variables that each piece of a chart's code may read or write.
struct Footprints {
    explicit Footprints(const Definition& definition);

    // These are indexed as the definition's lists are.
    std::vector<VariableSet> guards;
    std::vector<VariableSet> actions;
    /// With the task, and the delays of the timers, that the state starts.
    std::vector<VariableSet> entries;
    std::vector<VariableSet> exits;
    std::vector<VariableSet> rules;

    VariableSet ticks = 0;
    /// Those that a run can read without an observer being told, so that every run counts as touching them.
    VariableSet unobserved = 0;
};

} // namespace statewick::search
