#pragma once

#include "core/scenario/log_recorder.h"
#include "core/scenario/step_tracker.h"
#include "core/world/roster.h"
#include "core/world/round.h"

namespace statewick {

/// Gives agents their turns, one after another, and stands in for the game meanwhile. It changes nothing
/// but those agents, so several can be at work on one roster.
class TurnTaker : private Host {
public:
    TurnTaker(Roster& roster, const Round& round, TurnResults& results)
        : m_roster(roster), m_round(round), m_results(results) {}

    /// Its start, or its timers and its tick; and then its mail.
    void takeTurn(int agent, std::span<const Letter> mail);
    /// A turn in which a scenario or a designer does one thing to the agent.
    Reply obey(int agent, const Input& input);
    /// A turn in which the agent carries on from `older`, which ran another version of its chart.
    void takeOver(int agent, const Machine& older);
    /// Must follow the last turn.
    void finish();

    // These two change nothing.
    Result<Value> evaluate(int agent, const Node& expression);
    std::vector<int> preview(int agent, Event event, std::span<const Value> params, Observer* observer);

private:
    Agent& agent() { return m_roster[m_agent]; }
    const AgentTemplate& ownTemplate() const { return m_roster.templateOf(m_agent); }

    void begin(int number);
    void end();
    void keepRow(LogRow row);
    /// Hands over the row in progress. The next is that of a message from `sender`, if there is one.
    void beginRow(std::optional<Value> sender);
    void catchUp(bool mayTick);
    void read(const Letter& letter);
    Reply step();
    /// Runs `call`. If the machine finishes in it, the letters in its queue from `firstUnread` on go back.
    template <class Call>
    void returningUnread(std::size_t firstUnread, const Call& call);
    std::int64_t nextTickAfter(std::int64_t time);

    int findAgent(const Value& name);
    int findTemplate(const Value& name);
    void add(Deed deed);
    void post(Letter letter);
    bool spendAllowance();

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    void command(int function, std::span<const Value> arguments) override;
    void message(int event, const Value& recipient, std::span<const Value> params) override;
    void log(const Value& value) override;
    void fault(const Fault& fault) override;
    std::optional<Value> self() override { return m_roster.nameOf(m_agent); }

    Roster& m_roster;
    const Round& m_round;
    TurnResults& m_results;
    int m_agent = noAgent;
    /// In this turn.
    bool m_hasRunAway = false;
    /// Who wrote the letter that is being read, and so is likely to get an answer.
    int m_correspondent = noAgent;
    /// By template.
    std::map<int, StepTracker> m_trackers;
    std::optional<LogRecorder> m_log;
    std::optional<Value> m_sender;
    /// Not yet taken off the round's allowance, which all threads share.
    int m_unpaid = 0;
    bool m_isOverdrawn = false;
};

/// The letters that an agent has in its queue, each as one that goes back to its sender.
std::vector<Letter> unreadLettersOf(const Roster& roster, int agent, std::size_t firstUnread = 0);

} // namespace statewick
