#pragma once

#include "core/scenario/input.h"
#include "core/world/agent_namer.h"
#include "core/world/roster.h"
#include "core/world/round.h"
#include "core/world/worker_pool.h"
#include "core/world/world_bounds.h"

namespace statewick::inline worlds {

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
        /// Whether evaluate() knows the `elapsed` of every state, and not only of those that its chart asks
        /// about.
        bool timesEveryState = false;
        /// A spawn past this many living agents is a fault.
        int maxAgents = bounds::agents;
    };

    /// How a debugger follows the calls. It needs a world with one thread.
    struct DebugHooks {
        /// The most log rows that one batch of turns keeps. With 0, none are made.
        std::size_t mostRows = std::numeric_limits<std::size_t>::max();
        std::function<void(int agent, const Stop&)> onStop = {};
        /// Hears of the faults of the world itself, such as a failed spawn.
        std::function<void(const std::string&)> onFault = {};
        /// Gets the round's number of turns. True abandons the call, after which returnTo() must follow.
        std::function<bool(int)> afterRound = {};
    };

    /// The whole state of a world between two calls.
    struct Snapshot {
        Roster roster;
        AgentNamer namer = {};
        std::uint64_t seed = 0;
        std::uint64_t ownSeed = 0;
        /// For cells and for wandering. Each agent has its own for its chart.
        Random random = Random();
        std::uint64_t agentsSeeded = 0;
        bool hasStarted = false;
        std::int64_t now = 0;
    };

    /// What one call did.
    struct Report {
        /// What became of the event that was sent or stepped.
        Reply reply = Reply::Queued;
        std::vector<std::string> faults = {};
        std::vector<AgentCall> calls = {};
        bool hasRunaway = false;
    };

    World(std::shared_ptr<const WorldPlan> plan, Options options);

    /// Call it before start().
    void seed(std::uint64_t seed) { m_state.seed = m_state.ownSeed = seed; }
    /// Keeps the world's own numbers from being those of its first agent. Call it after seed().
    void seedOwnGenerator(std::uint64_t seed) { m_state.ownSeed = seed; }
    /// It is not owned, and may be null.
    void setGame(WorldGame* game) { m_game = game; }
    Report start();
    /// Charts without `tickEvery` tick at its end, if that is the end of a frame.
    Report advance(std::int64_t milliseconds, bool endsAFrame = true);
    /// Gives one agent a Send, Step, Finish, Fail, Set or Stub. The last two may come before the start.
    Report apply(int agent, const Input& input);
    /// Adds an agent on a random cell. No living agent may have the `name`.
    Report spawn(int templateIndex, const std::string& name, const std::string& variant = {});
    Report destroy(int agent);
    /// Carries on under another version of the world. What its file says of an agent counts only where that
    /// has changed: a new entry is spawned, and one that is gone is removed.
    Report takeOver(std::shared_ptr<const WorldPlan> plan);

    DebugHooks& debugHooks() { return m_debugHooks; }
    const Snapshot& snapshot() const { return m_state; }
    void returnTo(const Snapshot& snapshot);

    /// Whether the debug hooks have broken off a call.
    bool isAbandoned() const { return m_isAbandoned; }
    bool hasStarted() const { return m_state.hasStarted; }
    std::int64_t now() const { return m_state.now; }
    /// An agent's number holds until the next call.
    const Roster& roster() const { return m_state.roster; }
    bool hasEverHad(const std::string& name) const { return m_state.namer.hasBeenUsed(name); }
    /// Computes an expression as the agent sees the world now. It changes nothing.
    Result<Value> evaluate(int agent, const Node& expression);
    std::vector<int> preview(int agent, Event event, std::span<const Value> params, Observer* observer);
    /// When the next timer, alarm or tick is; or neverDue.
    std::int64_t nextDueTime() const;
    /// The coverage of each template, if Options::keepsCoverage.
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
    std::vector<int> withRecipientsAndNewcomers(std::vector<int> agents);
    Report finishCall(Reply reply = Reply::Queued);

    /// Makes the moves, spawns and removals that a round asked for, and dispatches its messages.
    void applyResults(std::span<TurnResults> results, int turns);
    void keepRecords(TurnResults& results);
    void perform(const AgentRequest& request, std::vector<int>& leaving);
    /// Whether one more agent fits. If not, it reports a fault.
    bool hasRoom();
    int addNewcomer(std::string name, int templateIndex, GridCell cell, const std::string& variant = {});
    void remove(int agent, std::vector<AgentMessage>& unread);
    void dispatch(AgentMessage message);
    void stopRunaway(const std::string& message);
    void worldFault(const std::string& message);
    void fault(std::string message);
    GridCell randomCell() { return m_state.roster.plan().grid.randomCell(m_state.random); }
    void setUp(int agent, const AgentGroup& group);

    Options m_options;
    DebugHooks m_debugHooks;
    WorldGame* m_game = nullptr;
    bool m_isAbandoned = false;
    WorkerPool m_pool;
    Snapshot m_state;

    /// The messages to deliver in the next round; and below, the spawned agents that start in it.
    std::vector<AgentMessage> m_mail;
    std::vector<int> m_newcomers;
    std::atomic<std::int64_t> m_budget = 0;

    Report m_report;
    std::int64_t m_faultCount = 0;
    std::vector<Coverage> m_coverage;
};

} // namespace statewick::inline worlds
