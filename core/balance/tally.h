#pragma once

#include "core/runtime/machine/machine.h"

namespace statewick::inline balancing {

/// Where the machines of one chart have spent some runs. Whole numbers add up alike in any order.
struct Tally {
    explicit Tally(const Definition& definition)
        : visits(definition.states.size()), milliseconds(definition.states.size()),
          taken(definition.transitions.size()) {}

    std::int64_t runs = 0;
    /// The milliseconds for which the machines ran.
    std::int64_t lifetime = 0;
    /// By state: in how many runs it was entered, and how long it was active.
    std::vector<std::int64_t> visits;
    std::vector<std::int64_t> milliseconds;
    /// By transition.
    std::vector<std::int64_t> taken;

    void add(const Tally& other);
    double visitedShare(StateIndex state) const;
    double timeShare(StateIndex state) const;
};

/// Keeps a tally of any number of machines of one chart, which share a clock.
class TallyKeeper : public Observer {
public:
    /// `clock` must outlive it.
    TallyKeeper(const Definition& definition, const std::int64_t& clock);

    const Tally& tally() const { return m_tally; }
    void beginRun() { ++m_tally.runs; }
    /// For a machine that leaves its world, or whose run ends.
    void closeStatesOf(const Machine& machine, std::int64_t bornAt = 0);

private:
    void stateEntered(StateIndex state) override;
    void stateExited(StateIndex state) override { m_tally.milliseconds[state] += m_clock; }
    void transitionTaken(int transition) override { ++m_tally.taken[transition]; }

    const std::int64_t& m_clock;
    Tally m_tally;
    /// By state, the run in which it was last entered.
    std::vector<std::int64_t> m_lastRuns;
};

} // namespace statewick::inline balancing
