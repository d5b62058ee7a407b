#pragma once

#include "core/search/state_space.h"

namespace statewick::search {

/// Runs that follow one another from the origin, and the way to play them on a real machine.
class Trace {
public:
    using RunTest = std::function<bool()>;

    explicit Trace(SuccessorGenerator& generator) : m_generator(&generator), m_end(generator.originKey()) {}

    /// Goes to a state of a space whose origin is where the trail ends now, by the cheapest run each time.
    bool follow(const StateSpace& space, std::uint32_t state);
    /// Adds the first run that passes the test, preferring one that a scenario can repeat without a fault.
    /// If that stops in the middle of a wait, the wait is ended.
    bool addRun(const RunTest& test);
    /// Has the trail end at some point of this part of its last zone.
    void endWithin(Zone part) { m_lastPart = std::move(part); }

    /// Empty after a runaway.
    const Key& end() const { return m_end; }
    /// The transitions of each run in turn.
    const std::vector<int>& taken() const { return m_taken; }
    double cost() const { return m_cost; }
    /// Gives the steps their times, and plays them on a copy of the origin. Nothing if that ends elsewhere.
    std::optional<Play> toPlay() const;

    /// Longer ones are of no use to anyone, and would take much memory.
    static constexpr std::size_t mostRuns = 200'000;

private:
    struct Edge {
        Move move;
        PlayStep step;
        /// Whether its answers can be stubs.
        bool hasFixedAnswers;
        double cost;
        Key target;
        bool endsAtRest;
    };

    bool addBest(const RunTest& test, bool wantsCheapest);
    /// The instant of each leg and then of the end, counted from the origin.
    std::optional<std::vector<std::int64_t>> findTimes(bool spreadsTicks) const;
    bool replays(const Play& play) const;

    SuccessorGenerator* m_generator;
    std::vector<Edge> m_edges;
    Key m_end;
    std::vector<int> m_taken;
    double m_cost = 0;
    std::optional<Zone> m_lastPart;
};

} // namespace statewick::search
