#include "core/balance/balance_check.h"
#include "core/balance/balance_runs.h"
#include "tests/core/balance/duel_by_hand.h"

#include <fmt/format.h>
#include <malloc.h>

#include <chrono>

namespace statewick::bench {
namespace {

constexpr int duelsOfACase = 20'000;
constexpr int duelRounds = 7;

std::shared_ptr<const BalancePlan> duelWith(int runs) {
    return checkBalance(
               *withBalanceKey(*readBalanceFile(STATEWICK_EXAMPLE_DIR "/duel.balance.json"), "runs", runs))
        .plan;
}

/// Returns the mean time of a duel, as a check on the work.
double playDuels(const std::shared_ptr<const BalancePlan>& plan, int threads) {
    BalanceRuns runs(plan);
    runs.play(threads, WorkProgress());
    double time = 0;
    for (std::size_t index = 0; index < plan->cases.size(); ++index) {
        time += runs.resultOf(index).summaries.front().mean;
    }
    return time / static_cast<double>(plan->cases.size());
}

double playDuelsByHand() {
    std::mt19937 dice(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): a benchmark repeats itself.
    double time = 0;
    for (const int fleeBelow : {60, 10}) {
        for (const int power : {2, 5, 8}) {
            for (int run = 0; run < duelsOfACase; ++run) {
                time += test::DuelByHand(fleeBelow, power, dice).time;
            }
        }
    }
    return time / (6 * duelsOfACase);
}

double bytesHeldAfter(int runsOfACase) {
    const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const std::shared_ptr<const BalancePlan> plan = duelWith(runsOfACase);
    const double before = heap();
    BalanceRuns runs(plan);
    runs.play(2, WorkProgress());
    return heap() - before;
}

int benchDuels() {
    const std::shared_ptr<const BalancePlan> plan = duelWith(duelsOfACase);
    const std::pair<const char*, std::function<double()>> contenders[] = {
        {"One thread", [&] { return playDuels(plan, 1); }},
        {"Two threads", [&] { return playDuels(plan, 2); }},
        {"By hand, one thread", playDuelsByHand}};
    std::vector<double> rates[std::size(contenders)];
    double means[std::size(contenders)]{};
    for (int round = 0; round < duelRounds; ++round) {
        for (std::size_t each = 0; each < std::size(contenders); ++each) {
            const auto start = std::chrono::steady_clock::now();
            means[each] = contenders[each].second();
            rates[each].push_back(
                6 * duelsOfACase /
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
    }
    fmt::print("| | Duels a second | Speed against one thread |\n|---|--:|--:|\n");
    for (std::size_t each = 0; each < std::size(contenders); ++each) {
        const double rate = summaryOf(rates[each], false).median;
        fmt::print("| {} | {:.0f} | {:.2f} |\n", contenders[each].first, rate,
                   rate / summaryOf(rates[0], false).median);
    }
    const double few = bytesHeldAfter(10'000);
    const double many = bytesHeldAfter(100'000);
    fmt::print("\n60,000 duels hold {:.2f} MB and 600,000 hold {:.2f} MB: {:.1f} bytes more a run, for 3 "
               "measures of 8.\n",
               few / 1e6, many / 1e6, (many - few) / 540'000);
    if (means[0] != means[1] || std::abs(means[0] - means[2]) > 0.01 * means[0]) {
        fmt::print(stderr, "error: the contenders' duels differ\n");
        return 1;
    }
    return 0;
}

} // namespace
} // namespace statewick::bench

int main() {
    return statewick::bench::benchDuels();
}
