#pragma once

#include "core/runtime/machine/program.h"
#include "core/verify/abstraction/interval.h"

#include <map>

namespace statewick::abstraction {

/// What each variable and expression of a chart can be at all, whatever the states are. It also numbers the
/// strings and agents that the chart names; all others lie above those.
class ValueRanges {
public:
    /// An agent or a string that equals none that the machine holds.
    static constexpr double stranger = 1e9;

    /// Without `knowsSelf`, the machine's own name lies outside every range.
    ValueRanges(const Program& program, bool knowsSelf);

    Interval ofVariable(int variable) const { return m_variables[variable]; }
    /// What the declaration allows.
    Interval ofField(const Definition::Field& field) const;
    Interval of(const Node& expression) const;
    /// A point, except for a string or an agent that the chart does not name.
    Interval of(const Value& value) const;
    /// The items of a list at these positions, which must overlap it.
    Interval ofItems(int constant, Interval positions) const;
    Value valueOf(double number, Type type) const;

private:
    void number(const Value& value);
    void numberNames();
    bool widen(const Node& statement, bool isLate);

    const Program& m_program;
    const Definition& m_definition;
    bool m_knowsSelf;
    /// Of strings, and of agents.
    std::array<std::map<std::string, int, std::less<>>, 2> m_numbers;
    std::vector<Interval> m_variables;
    std::vector<Interval> m_params;
};

} // namespace statewick::abstraction
