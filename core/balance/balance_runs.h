#pragma once

#include "core/balance/case_player.h"
#include "core/balance/statistics.h"

#include <mutex>

namespace statewick::inline balancing {

/// Some of a case's runs that share a trouble.
struct TroubledRuns {
    int count = 0;
    /// The first of them.
    int run = -1;
    /// For a fault, what that run's was.
    std::string message = {};

    void add(const TroubledRuns& others);
};

struct CaseResult {
    /// How many have been played so far.
    int runs = 0;
    TroubledRuns unfinished = {};
    TroubledRuns faults = {};
    /// By chart.
    std::vector<Tally> tallies = {};
    /// By measure.
    std::vector<Summary> summaries = {};
};

/// Plays all the runs of a plan, and keeps their measures. Other threads may read it meanwhile.
class BalanceRuns {
public:
    explicit BalanceRuns(std::shared_ptr<const BalancePlan> plan);

    const BalancePlan& plan() const { return *m_plan; }
    const std::shared_ptr<const BalancePlan>& sharedPlan() const { return m_plan; }
    /// The cases take turns, so that all fill in together. Any number of threads gives the same results.
    void play(int threads, const WorkProgress& progress);

    std::int64_t playedCount() const { return m_played; }
    std::int64_t wholeCount() const { return std::ssize(m_plan->cases) * m_plan->runs; }
    /// Of the first runs, as far as there is no gap in them.
    CaseResult resultOf(std::size_t index) const;
    /// For as many runs as a result has counted.
    std::span<const double> valuesOf(std::size_t index, std::size_t measure, int runs) const;

private:
    struct Kept {
        /// By measure, and then by run.
        std::vector<double> values;
        CaseResult counted;
        /// By their first run, the batches that have ended before an earlier one.
        std::map<int, CaseResult> early = {};
    };

    void playBatch(std::size_t index, int first, int end, const WorkProgress& progress);

    std::shared_ptr<const BalancePlan> m_plan;
    std::vector<Kept> m_cases;
    std::atomic<std::int64_t> m_played = 0;
    mutable std::mutex m_mutex;
};

} // namespace statewick::inline balancing
