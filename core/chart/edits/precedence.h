#pragma once

#include "core/chart/chart_index.h"

#include <limits>
#include <span>

namespace statewick::inline charts {

/// Which transitions must stay ahead of which, while sets of them become one. A transition is named by its
/// position in the chart's list, and every list of positions is in order.
class Precedence {
public:
    /// After `workLimit` comparisons it gives up: nothing more is united, and everything has a rival.
    explicit Precedence(const ChartIndex& index,
                        std::size_t workLimit = std::numeric_limits<std::size_t>::max());

    bool hasGivenUp() const { return m_work > m_workLimit; }

    /// Makes one of as many of these as can be, without changing what any state tries first. Returns those.
    std::vector<int> uniteWherePossible(std::span<const int> positions);
    /// For positions that uniteWherePossible() has given.
    void unite(std::span<const int> positions);

    /// Whether another transition of `state` waits for the same as these do, interrupt or not.
    bool hasRival(StateIndex state, std::span<const int> positions);

    /// The new list, with the first position of each set for all of it. What must precede a set moves up.
    std::vector<int> newOrder();

private:
    enum class Side : std::uint8_t { Ahead, Behind };

    /// The competitors on one side of the set that starts at `leader`, each as the start of its own set.
    std::vector<int> competitorsOfSet(int leader, Side side);
    /// Marks all that must stay on that side of `position`, directly or through others.
    void markSide(int position, Side side);

    const std::vector<Shared<Transition>>& m_transitions;
    /// The transitions of each state. The last list is for all sources that this file does not have.
    std::vector<std::vector<int>> m_leaving;
    // These have an item for each transition.
    std::vector<std::vector<StateIndex>> m_sources;
    std::vector<int> m_leaders;
    /// The next member of its set, or -1.
    std::vector<int> m_nextMembers;
    /// For each side, the round in which it was last marked.
    std::vector<std::array<int, 2>> m_marks;
    int m_round = 0;
    std::size_t m_work = 0;
    std::size_t m_workLimit;
};

} // namespace statewick::inline charts
