#pragma once

#include "core/runtime/machine/observer.h"
#include "core/search/play.h"

#include <random>

namespace statewick::search {

/// Something that a game does, perhaps many times over. The same action on the same machine always does the
/// same.
struct Action {
    enum class Luck : std::uint8_t { Fair, Low, High };

    /// Its answers, rolls and calls are not filled in. A wait of 0 lasts until something is due.
    PlayStep call;
    /// The inputs that are set first.
    std::vector<std::pair<int, Value>> sets = {};
    /// For each host function, what it answers.
    std::vector<Value> answers = {};
    std::uint32_t seed = 1;
    Luck luck = Luck::Fair;
    /// Under stepped pacing: whether the queue is then worked off.
    bool drains = true;
    int times = 1;
};

/// A real machine, and a game that does to it what it is told.
class TrialGame : private Host, private Observer {
public:
    /// An event that no transition took.
    struct Refusal {
        int event;
        /// The `handled` rule that this breaks, or -1 if the chart had sent it to itself.
        int rule;
        std::vector<StateIndex> leaves = {};
        bool wasFirst = false;
    };

    /// `choices` has, for each query, the answers that it may change to when a loop needs that.
    TrialGame(const Machine& origin, const std::vector<std::vector<Value>>& choices);
    TrialGame(const TrialGame&) = delete;
    TrialGame& operator=(const TrialGame&) = delete;

    const Machine& machine() const { return m_machine; }
    void returnTo(const Machine& machine);
    /// Does it once. With `play`, it appends the calls that it has made.
    void perform(const Action& action, int time, Play* play = nullptr);
    /// With the answers of the last action, which it then lists in `answers`.
    Result<Value> evaluate(const Node& condition, std::vector<HostAnswer>* answers = nullptr);

    // What the last perform() came to.
    std::vector<Fault> faults;
    std::vector<Refusal> refusals;
    std::vector<int> taken;
    /// Whether the machine has taken a step, so that rules may be judged.
    bool hasStepped = false;
    /// It becomes noState when this state is left.
    StateIndex watched = noState;
    /// The events and transitions of all calls so far.
    std::int64_t work = 0;
    // Since returnTo().
    double cost = 0;
    bool hasEverFaulted = false;

private:
    void makeCall(PlayStep step, Play* play);
    std::int64_t timeToNextInstant() const;
    void closeEvent();
    std::int32_t roll(std::int32_t low, std::int32_t high);

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    void command(int function, std::span<const Value> arguments) override;
    void startTask(TaskId /*task*/, int function, std::span<const Value> arguments) override {
        command(function, arguments);
    }
    std::optional<std::int32_t> random(std::int32_t low, std::int32_t high) override;
    std::optional<bool> chance(double probability) override;
    void fault(const Fault& fault) override;
    std::optional<Value> self() override { return m_self; }

    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void transitionTaken(int transition) override;
    void stateExited(StateIndex state) override { watched = state == watched ? noState : watched; }

    Machine m_machine;
    const Definition& m_definition;
    const std::vector<std::vector<Value>>& m_choices;
    Value m_self;
    std::vector<Value> m_answers;
    std::minstd_rand m_dice;
    Action::Luck m_luck = Action::Luck::Fair;
    std::span<const Reaction> m_planned;
    /// The call in progress, as it turns out.
    PlayStep m_step;
    int m_eventsTaken = 0;
    std::vector<Refusal> m_unconfirmed;
};

} // namespace statewick::search
