#pragma once

#include "core/runtime/machine/machine.h"

#include <functional>
#include <map>

namespace statewick::test {

/// A small chart with short delays, a query, luck, ticks and one rule of each kind.
/// The new words add an input, tasks, cooldowns, `once`, `every` and `elapsed`.
std::string briskChart(unsigned seed, bool usesNewWords = false);

/// Plays all the games of such a chart on real machines, one millisecond at a time. It shares no code with
/// the verifier, and leaves nothing out.
class BruteForce : private Host, private Observer {
public:
    explicit BruteForce(const std::shared_ptr<const Program>& program);

    /// False if there were too many states.
    bool isComplete() const { return m_isComplete; }
    bool canGetStuck() const;
    bool breaks(int rule) const;
    /// Whether some game leaves the state active with no way to take a transition with a target in it.
    /// With `isPlain`, only where it can take none at all, and cannot be left unless the game sends an event.
    bool canFreeze(StateIndex state, bool isPlain) const;
    /// What a game may do beyond sending events, waiting and ending tasks.
    enum Liberty : std::uint8_t { None = 0, ActingInsideCalls = 1, SettingInputs = 2 };
    /// Nothing if there is no way.
    std::optional<double> cheapestWayTo(const Node& goal, int liberties = None) const;

    bool hasFaults = false;
    std::vector<bool> taken;
    std::vector<bool> entered;

private:
    struct Edge {
        int to;
        double cost;
        bool makesProgress;
        int needs;
        std::vector<int> taken;
        /// Sets of states: those that were left, and those in which a transition was taken before that, with
        /// a target or of any kind.
        std::uint64_t left;
        std::uint64_t moved;
        std::uint64_t reacted;
        bool sendsEvent;
    };
    struct Position {
        Machine machine;
        bool isAtRest;
        bool followsSet = false;
        std::vector<Edge> edges = {};
    };

    void expand(int from);
    void attempt(int from, bool endsAtRest, const std::function<void(Machine&)>& call);
    void set(Machine& machine);
    bool drawBit();
    bool holds(const Position& position, const Node& condition) const;
    bool canAllReach(const std::function<bool(const Position&)>& isGoal) const;

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    std::optional<bool> chance(double probability) override;
    void startTask(TaskId task, int function, std::span<const Value> arguments) override;
    void fault(const Fault& /*fault*/) override { hasFaults = true; }
    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void transitionTaken(int transition) override;
    void stateExited(StateIndex state) override { m_edge.left |= std::uint64_t{1} << state; }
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
    bool m_followsSet = false;
    int m_endedAtOnce = 0;
    bool m_hasSentFromCall = false;
};

} // namespace statewick::test
