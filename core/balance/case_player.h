#pragma once

#include "core/balance/balance_plan.h"
#include "core/balance/tally.h"
#include "core/base/work_progress.h"

namespace statewick::inline balancing {

/// How one run has gone.
struct RunOutcome {
    /// The first is the time. One that could not be computed is not a number.
    std::vector<double> measures = {};
    bool isUnfinished = false;
    /// The first, or empty.
    std::string fault = {};
};

/// Plays runs of one case, one after another.
class CasePlayer {
public:
    /// Both must outlive it. After `progress` is cancelled a run ends soon, and means nothing.
    CasePlayer(const BalanceCase& played, const WorkProgress& progress);
    CasePlayer(const CasePlayer&) = delete;
    CasePlayer& operator=(const CasePlayer&) = delete;

    /// Hears of each instant that has been played.
    std::function<void(std::int64_t)> onInstant;

    /// Good until the next call.
    const RunOutcome& play(std::int32_t seed);
    /// Of all runs so far, by chart.
    std::vector<Tally> tallies() const;

private:
    void playChart(std::int32_t seed);
    void playWorld(std::int32_t seed);
    /// Plays from the start to the end, and takes the measures. `isOver` is asked after each instant.
    template <class IsOver>
    void playOut(StandIn& standIn, std::int32_t seed, const IsOver& isOver);
    void noteFault(const std::string& message, bool isRunaway);

    const BalanceCase& m_case;
    const WorkProgress& m_progress;
    std::int64_t m_clock = 0;
    std::vector<TallyKeeper> m_keepers;
    bool m_timesEveryState = false;
    RunOutcome m_outcome;
    bool m_hasRunAway = false;
};

/// The measures of a run as it stands, with its time first. A fault in one goes to `onFault`, if that is set.
void takeMeasures(const BalanceCase& played, StandIn& standIn, std::int32_t seed,
                  std::vector<double>& measures, const std::function<void(const std::string&)>& onFault = {});

} // namespace statewick::inline balancing
