#include "core/base/text.h"
#include "core/world/world.h"
#include "core/world/world_check.h"
#include "core/world/world_text.h"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

namespace statewick::bench {
namespace {

/// No creature has starved by then.
constexpr int ticksMeasured = 15;
constexpr int tickLength = 100;
constexpr int timedRuns = 5;

/// The meadow's creatures, with a pickup for every ten and a hundred cells for each.
std::shared_ptr<const WorldPlan> meadowOf(int creatures) {
    const std::string text = fmt::format(
        R"({{"statewickWorld": 1, "grid": {{"width": {0}, "height": {0}}},
             "templates": {{"creature": "creature.fsm.json", "pickup": "pickup.fsm.json"}},
             "agents": [{{"name": "creature", "template": "creature", "count": {1}, "setup": {{"energy": 20}}}},
                        {{"name": "berry", "template": "pickup", "count": {2}, "setup": {{"food": 5}}}}]}})",
        static_cast<int>(std::sqrt(100.0 * creatures)), creatures, creatures / 10);
    return checkWorld(*readWorld(text, STATEWICK_EXAMPLE_DIR "/bench.world.json")).plan;
}

double heapBytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

template <class Work>
double millisecondsTaken(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

struct WorldRun {
    std::vector<double> ticks;
    double bytesAnAgent = 0;
    std::size_t checksum = 0;
};

WorldRun runWorld(const std::shared_ptr<const WorldPlan>& plan, int threads) {
    WorldRun run;
    const double heapBefore = heapBytes();
    World world(plan, {.threads = threads});
    const int agents = world.roster().livingCount();
    world.start();
    for (int tick = 0; tick < ticksMeasured; ++tick) {
        run.ticks.push_back(millisecondsTaken([&] { world.advance(tickLength); }));
        run.bytesAnAgent = std::max(run.bytesAnAgent, (heapBytes() - heapBefore) / agents);
    }
    run.checksum = std::hash<std::string>()(listAgents(world));
    return run;
}

/// The peer: the same creatures with no world. Each chases a target that stays out of reach.
WorldRun runBareMachines(const WorldPlan& plan, int creatures) {
    struct FarTarget : Host {
        std::optional<Value> query(int function, std::span<const Value> /*arguments*/) override {
            return answers[function];
        }
        std::vector<Value> answers;
    } host;
    for (const WorldFunction function : plan.templates.front().functions) {
        const Value answers[] = {Value::agent("berry"), 9, true};
        host.answers.push_back(function <= WorldFunction::Alive ? answers[static_cast<int>(function)]
                                                                : Value());
    }
    std::vector<Machine> machines(creatures, Machine(plan.templates.front().program, &host));
    for (Machine& machine : machines) {
        machine.start({{"energy", 20}});
    }
    WorldRun run;
    for (int tick = 0; tick < ticksMeasured; ++tick) {
        run.ticks.push_back(millisecondsTaken([&] {
            for (Machine& machine : machines) {
                machine.advance(tickLength);
            }
        }));
    }
    return run;
}

/// Prints a row, from the median of each tick over the rounds, and returns the mean tick.
double reportRuns(const std::string& name, const std::vector<WorldRun>& runs) {
    std::vector<double> ticks;
    for (int tick = 0; tick < ticksMeasured; ++tick) {
        std::vector<double> times(runs.size());
        std::ranges::transform(runs, times.begin(), [tick](const WorldRun& run) { return run.ticks[tick]; });
        std::ranges::sort(times);
        ticks.push_back(times[times.size() / 2]);
    }
    const double mean = std::accumulate(ticks.begin(), ticks.end(), 0.0) / ticksMeasured;
    fmt::print("{:32} {:10.1f} {:10.1f} {:10.1f} {:10.0f}\n", name, ticks.front(), mean,
               std::ranges::max(ticks), runs.front().bytesAnAgent);
    return mean;
}

int measureWorlds() {
    constexpr int many = 100'000;
    const auto small = meadowOf(many / 10);
    const auto large = meadowOf(many);
    std::vector<WorldRun> tenth;
    std::vector<WorldRun> one;
    std::vector<WorldRun> two;
    std::vector<WorldRun> bare;
    for (int round = 0; round < timedRuns; ++round) {
        tenth.push_back(runWorld(small, 1));
        one.push_back(runWorld(large, 1));
        two.push_back(runWorld(large, 2));
        bare.push_back(runBareMachines(*large, many));
        if (one.back().checksum != two.back().checksum) {
            fmt::print(stderr, "Two threads gave another world than one\n");
            return 1;
        }
    }
    fmt::print("{:32} {:>10} {:>10} {:>10} {:>10}\n", "ms a tick", "first", "mean", "worst", "bytes");
    const double tenthTick = reportRuns("10,000 creatures, one thread", tenth);
    const double oneTick = reportRuns("100,000, one thread", one);
    const double twoTick = reportRuns("100,000, two threads", two);
    const double bareTick = reportRuns("100,000 machines with no world", bare);
    fmt::print("ten times the agents cost {:.1f} times the time\n", oneTick / tenthTick);
    fmt::print("two threads are {:.2f} times as fast\n", oneTick / twoTick);
    fmt::print("a world costs {:.2f} times its bare machines\n", oneTick / bareTick);
    return 0;
}

} // namespace
} // namespace statewick::bench

int main() {
    return statewick::bench::measureWorlds();
}
