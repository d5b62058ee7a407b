#include "core/balance/balance_runs.h"

#include "core/world/worker_pool.h"

#include <algorithm>

namespace statewick::inline balancing {

void TroubledRuns::add(const TroubledRuns& others) {
    if (count == 0) {
        *this = others;
    } else {
        count += others.count;
    }
}

BalanceRuns::BalanceRuns(std::shared_ptr<const BalancePlan> plan) : m_plan(std::move(plan)) {
    for (const BalanceCase& each : m_plan->cases) {
        std::vector<Tally>& tallies = m_cases.emplace_back().counted.tallies;
        std::ranges::transform(each.charts(), std::back_inserter(tallies),
                               [](const Definition* chart) { return Tally(*chart); });
    }
}

void BalanceRuns::play(int threads, const WorkProgress& progress) {
    for (auto kept = m_cases.begin(); kept != m_cases.end() && !progress.isCancelled(); ++kept) {
        kept->values.resize(m_plan->measureCount() * m_plan->runs);
    }
    // Small enough to share a few slow runs among the threads.
    const int batchSize = std::clamp(m_plan->runs / 200, 1, 256);
    const int cases = static_cast<int>(m_cases.size());
    WorkerPool(threads).run(cases * ((m_plan->runs + batchSize - 1) / batchSize), [&](int job) {
        const int first = job / cases * batchSize;
        if (!progress.isCancelled()) {
            playBatch(job % cases, first, std::min(first + batchSize, m_plan->runs), progress);
        }
    });
}

void BalanceRuns::playBatch(std::size_t index, int first, int end, const WorkProgress& progress) {
    Kept& kept = m_cases[index];
    CasePlayer player(m_plan->cases[index], progress);
    CaseResult batch{end - first};
    for (int run = first; run < end; ++run) {
        const RunOutcome& outcome = player.play(m_plan->seedOfRun(run));
        if (progress.isCancelled()) {
            return;
        }
        for (std::size_t measure = 0; measure < outcome.measures.size(); ++measure) {
            kept.values[measure * m_plan->runs + run] = outcome.measures[measure];
        }
        if (outcome.isUnfinished) {
            batch.unfinished.add({1, run});
        }
        if (!outcome.fault.empty()) {
            batch.faults.add({1, run, outcome.fault});
        }
    }
    batch.tallies = player.tallies();
    const std::lock_guard lock(m_mutex);
    kept.early.emplace(first, std::move(batch));
    CaseResult& counted = kept.counted;
    while (const auto next = kept.early.extract(counted.runs)) {
        counted.runs += next.mapped().runs;
        counted.unfinished.add(next.mapped().unfinished);
        counted.faults.add(next.mapped().faults);
        for (std::size_t chart = 0; chart < counted.tallies.size(); ++chart) {
            counted.tallies[chart].add(next.mapped().tallies[chart]);
        }
        m_played += next.mapped().runs;
    }
}

CaseResult BalanceRuns::resultOf(std::size_t index) const {
    std::unique_lock lock(m_mutex);
    CaseResult result = m_cases[index].counted;
    lock.unlock();
    for (std::size_t measure = 0; measure < m_plan->measureCount(); ++measure) {
        result.summaries.push_back(
            summaryOf(valuesOf(index, measure, result.runs), m_plan->typeOfMeasure(measure) == Type::Bool));
    }
    return result;
}

std::span<const double> BalanceRuns::valuesOf(std::size_t index, std::size_t measure, int runs) const {
    return runs == 0 ? std::span<const double>()
                     : std::span(m_cases[index].values).subspan(measure * m_plan->runs, runs);
}

} // namespace statewick::inline balancing
