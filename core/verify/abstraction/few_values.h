#pragma once

#include "core/verify/abstraction/value_ranges.h"

#include <set>

namespace statewick::abstraction {

/// Finds the numbers that only ever take a handful of values, such as a limit that each upgrade raises by a
/// step. They tell where to cut, so no proof rests on them.
class FewValues {
public:
    FewValues(const Definition& definition, const ValueRanges& ranges);

    /// Empty if there are many.
    const std::set<double>& ofVariable(int variable) const { return m_variables[variable]; }
    std::set<double> of(const Node& expression) const;

private:
    static constexpr std::size_t most = 12;

    const ValueRanges& m_ranges;
    std::vector<std::set<double>> m_variables;
};

} // namespace statewick::abstraction
