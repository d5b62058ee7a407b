#pragma once

#include "core/search/state_space.h"

namespace statewick::search {

/// A symbolic trace from the origin, such as a counterexample, which toPlay() turns into concrete calls.
class Trace {
public:
    using RunTest = std::function<bool()>;

    explicit Trace(SuccessorGenerator& generator) : m_generator(&generator), m_end(generator.originKey()) {}

    /// Extends the trace, by the cheapest runs, to a state of a space whose origin is the present end.
    bool follow(const StateSpace& space, std::uint32_t state);
    /// Adds the first run that passes the test, preferring one with no reaction and no fault.
    /// If that stops in the middle of a wait, the wait is ended.
    bool addRun(const RunTest& test);
    /// Has the trace end at some point of this part of its last zone.
    void endWithin(Zone part) { m_lastPart = std::move(part); }

    /// Where times were guessed, the trace counts only if the real machine meets this condition in the end.
    void endMeeting(const Node& condition, std::vector<HostAnswer> answers) {
        m_condition = &condition;
        m_lastAnswers = std::move(answers);
    }
    /// Whether a run went by a guess at a time.
    bool hasGuess() const;

    /// The key of the last state. Empty after a runaway.
    const Key& end() const { return m_end; }
    /// The transitions of each run in turn.
    const std::vector<int>& taken() const { return m_taken; }
    double cost() const { return m_cost; }
    /// Gives the steps their times, and plays them on a copy of the origin. Nothing if that ends elsewhere.
    std::optional<Play> toPlay() const;

    /// Longer traces are of no use to anyone, and would take much memory.
    static constexpr std::size_t mostRuns = 200'000;

private:
    struct Edge {
        Move move;
        PlayStep step;

        double cost;
        Key target;
        bool endsAtRest;
        bool isGuess;
    };

    bool addBest(const RunTest& test, bool wantsCheapest);
    /// The instant of each edge and then of the end, from the origin. `spreadsTicks` keeps ticks 1 ms apart.
    std::optional<std::vector<std::int64_t>> findTimes(bool spreadsTicks) const;
    /// It also counts each step's `olderTasks`.
    bool replays(Play& play) const;

    SuccessorGenerator* m_generator;
    std::vector<Edge> m_edges;
    Key m_end;
    std::vector<int> m_taken;
    double m_cost = 0;
    Zone m_lastPart;
    std::set<std::string> m_faults;
    const Node* m_condition = nullptr;
    std::vector<HostAnswer> m_lastAnswers;
};

} // namespace statewick::search
