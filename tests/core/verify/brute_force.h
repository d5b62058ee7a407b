#pragma once

#include "core/runtime/machine/machine.h"

#include <functional>
#include <map>

namespace statewick::test {

/// A small chart with short delays, a query, luck, ticks and one rule of each kind.
std::string briskChart(unsigned seed);

/// Plays all the games of such a chart on real machines, one millisecond at a time. It shares no code with
/// the verifier, and leaves nothing out.
class BruteForce : private Host, private Observer {
public:
    explicit BruteForce(const std::shared_ptr<const Program>& program);

    /// False if there were too many states.
    bool isComplete() const { return m_isComplete; }
    bool canGetStuck() const;
    bool breaks(int rule) const;
    /// Nothing if there is no way.
    std::optional<double> cheapestWayTo(const Node& goal) const;

    bool hasFaults = false;
    std::vector<bool> taken;
    std::vector<bool> entered;

private:
    struct Edge {
        int to;
        double cost;
        bool makesProgress;
    };
    struct Position {
        Machine machine;
        bool isAtRest;
        std::vector<Edge> edges = {};
    };

    void expand(int from);
    void attempt(int from, bool endsAtRest, const std::function<void(Machine&)>& call);
    bool holds(const Position& position, const Node& condition) const;
    bool canAllReach(const std::function<bool(const Position&)>& isGoal) const;

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    std::optional<bool> chance(double probability) override;
    void fault(const Fault& /*fault*/) override { hasFaults = true; }
    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void transitionTaken(int transition) override;
    void stateEntered(StateIndex state) override { entered[state] = true; }

    const Definition& m_definition;
    std::vector<Position> m_positions;
    std::map<std::string, int> m_known;
    bool m_isComplete = true;
    bool m_ignoresEvent = false;

    // Of the call being made. The lowest bit of the luck is the answer, and the others are the draws.
    Machine* m_machine = nullptr;
    unsigned m_luck = 0;
    int m_bitsUsed = 0;
    int m_draws = 0;
    Edge m_edge{};
    bool m_mustAccept = false;
};

} // namespace statewick::test
