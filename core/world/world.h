#pragma once

#include "core/scenario/input.h"
#include "core/world/agent_namer.h"
#include "core/world/roster.h"
#include "core/world/round.h"
#include "core/world/worker_pool.h"
#include "core/world/world_bounds.h"

namespace statewick {

/// Agents on one clock and one grid. They step in rounds, in which each sees the world as it was when the
/// round began, so a run is the same on any number of threads. Each call returns with no mail left.
class World {
public:
    struct Options {
        int threads = 1;
        /// Gets the rows of the event log, in order. Without it, none are made.
        std::function<void(const AgentRow&)> log = {};
        bool keepsCoverage = false;
        bool keepsCalls = false;
        /// Past it, a spawn is a fault.
        int mostAgents = bounds::agents;
    };

    /// How a debugger follows the calls. It needs a world with one thread.
    struct Supervision {
        /// Of one batch of turns. With 0, no rows are made.
        std::size_t mostRows = std::numeric_limits<std::size_t>::max();
        std::function<void(int agent, const Stop&)> onStop = {};
        /// Of a fault that is no agent's.
        std::function<void(const std::string&)> onFault = {};
        /// Gets the number of turns. True abandons the call, and then the world is only fit to be looked at,
        /// until returnTo().
        std::function<bool(int)> afterRound = {};
    };

    /// All that decides what comes next, between two calls.
    struct Snapshot {
        Roster roster;
        AgentNamer namer;
        std::uint64_t seed;
        Random random;
        std::uint64_t agentsSeeded;
        bool hasStarted;
        std::int64_t now;
    };

    /// What one call did.
    struct Report {
        /// Of the event that was sent or stepped.
        Reply reply = Reply::Queued;
        std::vector<std::string> faults = {};
        std::vector<AgentCall> calls = {};
    };

    World(std::shared_ptr<const WorldPlan> plan, Options options);

    /// Before the start.
    void seed(std::uint64_t seed) { m_seed = seed; }
    Report start();
    Report advance(std::int64_t milliseconds);
    /// A Send, Step, Set or Stub. The last two may come before the start.
    Report apply(int agent, const Input& input);
    /// On a seeded random cell. `name` must be no living agent's.
    Report spawn(int templateIndex, const std::string& name);
    Report destroy(int agent);
    /// Carries on under another version of the world. What its file says of an agent counts only where that
    /// has changed: a new entry is spawned, and one that is gone is removed.
    Report takeOver(std::shared_ptr<const WorldPlan> plan);

    Supervision& supervision() { return m_supervision; }
    Snapshot snapshot() const;
    void returnTo(const Snapshot& snapshot);

    bool hasStarted() const { return m_hasStarted; }
    std::int64_t now() const { return m_now; }
    /// An agent's number holds until the next call.
    const Roster& roster() const { return m_roster; }
    bool hasEverHad(const std::string& name) const { return m_namer.hasBeenUsed(name); }
    /// As the agent sees the world now. It changes nothing.
    Result<Value> evaluate(int agent, const Node& expression);
    std::vector<int> preview(int agent, Event event, std::span<const Value> params, Observer* observer);
    /// When the next timer or tick is; or neverDue.
    std::int64_t nextDueTime() const;
    /// By template, if it is kept.
    const std::vector<Coverage>& coverage() const { return m_coverage; }

private:
    Round beginRound(bool endsWait);
    void beginCoverage();
    void beginInstant();
    /// A round of the agents in `due`, and then as many as the mail and the spawns need.
    void runRounds(std::vector<int> due, bool endsWait = false);
    /// Returns whether an agent ran away.
    bool runRound(const std::vector<int>& agents, bool endsWait);
    std::vector<int> agentsDueNow(bool endsWait) const;
    std::vector<int> withReadersAndNewcomers(std::vector<int> agents);
    Report finishCall(Reply reply = Reply::Queued);

    void takeEffect(std::span<TurnResults> results, int turns);
    void keepRecords(TurnResults& results);
    void perform(const Deed& deed, std::vector<int>& leaving);
    bool hasRoom();
    int addNewcomer(std::string name, int templateIndex, GridCell cell);
    void remove(int agent, std::vector<Letter>& unread);
    void dispatch(Letter letter);
    void stopRunaway(const std::string& message);
    void ownFault(const std::string& message);
    void fault(std::string message);
    GridCell randomCell() { return m_roster.plan().grid.randomCell(m_random); }
    void setUp(int agent, const AgentGroup& group);

    class Succession;

    Options m_options;
    Supervision m_supervision;
    bool m_isAbandoned = false;
    WorkerPool m_pool;
    Roster m_roster;
    AgentNamer m_namer;
    std::uint64_t m_seed = 0;
    /// For cells and for wandering. Each agent has its own for its chart.
    Random m_random;
    std::uint64_t m_agentsSeeded = 0;
    bool m_hasStarted = false;
    std::int64_t m_now = 0;

    /// For the next round.
    std::vector<Letter> m_mail;
    std::vector<int> m_newcomers;
    std::atomic<std::int64_t> m_allowance = 0;

    Report m_report;
    std::int64_t m_faultCount = 0;
    std::vector<Coverage> m_coverage;
};

} // namespace statewick
