#pragma once

#include "core/verify/abstraction/value_ranges.h"

#include <set>

namespace statewick::abstraction {

/// The variables that an abstraction keeps track of. Any other may be anything in its range at any time.
struct Focus {
    std::set<int> variables = {};
    /// Above 0, small ints are kept exactly, to this far beyond the values that they are compared with, and
    /// so are floats that take few values.
    int reach = 0;

    bool isFine() const { return reach > 0; }
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of an ordering for a pointer.
    auto operator<=>(const Focus&) const = default;
};

/// A range, cut into cells at the values that the chart tells apart.
struct Partition {
    std::vector<Interval> cells;
    /// If the game gives such a value: the cells, and where it is used in a sum, some single values too.
    std::vector<Interval> offers;

    /// The first and the last cell that overlap `range`.
    std::pair<int, int> cellsAround(Interval range) const;
};

/// Where each number of a chart is cut, under one focus.
class Precision {
public:
    Precision(const Program& program, const ValueRanges& ranges, const Focus& focus);

    const Partition& ofVariable(int variable) const { return m_variables[variable]; }
    /// As the game gives it, and as the chart does, which need not keep to its min and max.
    const Partition& ofParam(int event, int position) const { return m_params[event][position]; }
    const Partition& ofSentParam(int param) const { return m_sentParams[param]; }
    const Partition& ofAnswer(int query) const { return m_answers[query]; }
    const Partition& ofSender() const { return m_sender; }
    const Partition& ofDraw(const Node& random) const { return m_draws.at(&random); }
    /// For each state whose `elapsed` matters.
    const std::map<StateIndex, Partition>& clocks() const { return m_clocks; }

private:
    std::vector<Partition> m_variables;
    std::vector<std::vector<Partition>> m_params;
    std::vector<Partition> m_sentParams;
    std::vector<Partition> m_answers;
    Partition m_sender;
    std::map<const Node*, Partition> m_draws;
    std::map<StateIndex, Partition> m_clocks;
};

} // namespace statewick::abstraction
