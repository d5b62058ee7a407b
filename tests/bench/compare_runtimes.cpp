#include "tests/bench/workloads.h"
#include "tests/core/runtime/allocations.h"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <limits>

namespace statewick::bench {
namespace {

constexpr std::size_t streamLength = 100'000;
constexpr int rounds = 7;

std::vector<std::uint8_t> eventStream(Workload workload) {
    const std::size_t kinds = eventNames(workload).size();
    std::vector<std::uint8_t> events(streamLength);
    std::uint32_t xorshift = 12345;
    for (std::uint8_t& event : events) {
        xorshift ^= xorshift << 13;
        xorshift ^= xorshift >> 17;
        xorshift ^= xorshift << 5;
        event = static_cast<std::uint8_t>((xorshift >> 29) % kinds);
    }
    return events;
}

/// With the allocator's own overhead.
std::size_t bytesPerInstance(const Contender& contender) {
    const auto heapInUse = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    std::vector<std::unique_ptr<Instance>> crowd(2000);
    const std::size_t before = heapInUse();
    std::ranges::generate(crowd, contender.start);
    return (heapInUse() - before + crowd.size() / 2) / crowd.size();
}

struct Entrant {
    Contender contender;
    std::unique_ptr<Instance> instance = contender.start();
    int checksum = 0;
    std::size_t allocations = 0;
    std::size_t eventsFed = 0;
    /// Nanoseconds an event in each round, sorted.
    std::vector<double> times = {};

    void runRound(std::span<const std::uint8_t> events) {
        using Clock = std::chrono::steady_clock;
        const std::size_t allocationsBefore = test::allocationCount();
        const Clock::time_point start = Clock::now();
        std::size_t fed = 0;
        do {
            instance->feed(events);
            fed += events.size();
        } while (Clock::now() - start < std::chrono::milliseconds(200));
        const double time = std::chrono::duration<double, std::nano>(Clock::now() - start).count() / fed;
        allocations += test::allocationCount() - allocationsBefore;
        eventsFed += fed;
        times.insert(std::ranges::upper_bound(times, time), time);
    }

    double median() const { return times[times.size() / 2]; }
};

void printEntrants(const std::vector<Entrant>& entrants, std::string_view title) {
    double fastestQt = std::numeric_limits<double>::infinity();
    for (const Entrant& entrant : entrants) {
        fastestQt = entrant.contender.isQt ? std::min(fastestQt, entrant.median()) : fastestQt;
    }
    fmt::print("\n{:32} {:>9} {:>17} {:>8} {:>7} {:>10} {:>9}\n", title, "ns/event", "range", "vs Qt",
               "bytes", "new/event", "checksum");
    for (const Entrant& entrant : entrants) {
        fmt::print("{:32} {:9.1f} {:>17} {:7.1f}x {:7} {:10.3g} {:9}\n", entrant.contender.name,
                   entrant.median(),
                   fmt::format("{:.1f}-{:.1f}", entrant.times.front(), entrant.times.back()),
                   fastestQt / entrant.median(), bytesPerInstance(entrant.contender),
                   static_cast<double>(entrant.allocations) / entrant.eventsFed, entrant.checksum);
    }
}

} // namespace

bool compareRuntimes(Workload workload) {
    std::vector<Contender> contenders = statewickContenders(workload);
    contenders.push_back(switchContender(workload));
    for (const int batch : {1, 100}) {
        contenders.push_back(stateMachineContender(workload, batch));
        contenders.push_back(scxmlContender(workload, batch));
    }
    const std::vector<std::uint8_t> events = eventStream(workload);
    std::vector<Entrant> entrants;
    for (const Contender& contender : contenders) {
        Entrant& entrant = entrants.emplace_back(Entrant{contender});
        entrant.instance->feed(events);
        entrant.checksum = entrant.instance->checksum();
    }
    // They take turns, so that a busy spell of the computer slows all alike.
    for (int round = 0; round < rounds; ++round) {
        for (Entrant& entrant : entrants) {
            entrant.runRound(events);
        }
    }
    printEntrants(entrants, workload == Workload::Ring ? "ring" : "npc");
    const int expected = workload == Workload::Ring ? 100001 : 907411;
    return std::ranges::count(entrants, expected, &Entrant::checksum) == std::ssize(entrants);
}

} // namespace statewick::bench
