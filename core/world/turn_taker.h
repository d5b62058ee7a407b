#pragma once

#include "core/scenario/log_recorder.h"
#include "core/scenario/step_tracker.h"
#include "core/world/agent_host.h"

namespace statewick::inline worlds {

/// Gives agents their turns, one after another. It changes only them, so threads can each have one.
class TurnTaker {
public:
    TurnTaker(Roster& roster, const Round& round, TurnResults& results)
        : m_roster(roster), m_round(round), m_results(results), m_host(roster, round, results) {}

    /// Starts the agent, or brings its clock up to date, and then hands it its mail.
    void takeTurn(int agent, std::span<const AgentMessage> mail);
    /// A turn in which a scenario or a designer does one thing to the agent.
    Reply applyInput(int agent, const Input& input);
    /// A turn in which the agent carries on from `older`, which ran another version or variant of its chart.
    void takeOver(int agent, const Agent& older);
    /// Hands over the coverage and charges the budget. Call it after the last turn.
    void finish();

private:
    Agent& agent() { return m_roster[m_agent]; }
    const AgentTemplate& ownTemplate() const { return m_roster.templateOf(m_agent); }

    void begin(int number);
    void end();
    void keepRow(LogRow row);
    /// Hands over the row in progress. The next is that of a message from `sender`, if there is one.
    void beginRow(std::optional<Value> sender);
    /// Advances the agent's machine to the world's time, which fires its timers.
    void catchUp(bool mayTick);
    void read(const AgentMessage& message);
    Reply step();
    Reply finishTask(const Input& input);
    /// Runs `call`. If the machine finishes in it, its queued messages from `firstUnread` on are returned.
    template <class Call>
    void returningUnread(std::size_t firstUnread, const Call& call);
    std::int64_t nextTickAfter(std::int64_t time);

    Roster& m_roster;
    const Round& m_round;
    TurnResults& m_results;
    AgentHost m_host;
    int m_agent = noAgent;
    /// By template.
    std::map<int, StepTracker> m_trackers;
    /// Has a machine time every state, where there is nothing else to observe.
    Observer m_timekeeper;
    std::optional<LogRecorder> m_log;
    std::optional<Value> m_sender;
};

/// An `undelivered` message for each that waits in the agent's queue, from `firstUnread` on.
std::vector<AgentMessage> unreadMessagesOf(const Roster& roster, int agent, std::size_t firstUnread = 0);

} // namespace statewick::inline worlds
