#pragma once

#include "core/scenario/log_recorder.h"
#include "core/world/roster.h"
#include "core/world/round.h"

namespace statewick::inline worlds {

/// Stands in for the game during an agent's turn. It answers queries from the roster, and collects commands,
/// messages and faults in `results`, for the world to apply after the round.
class AgentHost : public Host {
public:
    AgentHost(Roster& roster, const Round& round, TurnResults& results)
        : m_roster(roster), m_round(round), m_results(results) {}

    /// Says whose turn begins.
    void serve(int agent);
    void setLog(LogRecorder* log) { m_log = log; }
    /// Names the sender of the message being handled, which is the best guess at who gets the next one.
    void setReplyTo(int agent) { m_replyTo = agent; }
    /// Whether the agent has had a runaway fault in this turn.
    bool hasRunAway() const { return m_hasRunAway; }
    void post(AgentMessage message);
    /// Takes what was sent and requested off the round's budget. Threads share that, so it is done in bulk.
    void chargeBudget() { m_isOverBudget = (m_round.budget -= std::exchange(m_uncharged, 0)) < 0; }

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    void command(int function, std::span<const Value> arguments) override;
    void startTask(TaskId task, int function, std::span<const Value> arguments) override;
    void cancelTask(TaskId task, int function) override;
    void message(int event, const Value& recipient, std::span<const Value> params) override;
    void log(const Value& value) override;
    void fault(const Fault& fault) override;
    std::optional<Value> self() override { return m_roster.nameOf(m_agent); }

private:
    Agent& agent() { return m_roster[m_agent]; }
    const AgentTemplate& ownTemplate() const { return m_roster.templateOf(m_agent); }
    int findAgent(const Value& name);
    int findTemplate(const Value& name);
    void add(AgentRequest request);
    void keepCall(const std::string& name, std::span<const Value> arguments);
    /// Counts one request or message, and returns whether the budget has room for it.
    bool spendBudget();

    Roster& m_roster;
    const Round& m_round;
    TurnResults& m_results;
    LogRecorder* m_log = nullptr;
    int m_agent = noAgent;
    int m_replyTo = noAgent;
    int m_uncharged = 0;
    bool m_hasRunAway = false;
    bool m_isOverBudget = false;
};

} // namespace statewick::inline worlds
