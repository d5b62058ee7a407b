#pragma once

#include "core/scenario/coverage.h"
#include "core/scenario/log_row.h"
#include "core/scenario/scenario_subject.h"
#include "core/scenario/step_tracker.h"
#include "core/world/nearest_index.h"
#include "core/world/world_functions.h"

#include <limits>
#include <map>

// What goes into a round of a world, and what comes out of it.
namespace statewick::inline worlds {

/// An event that one agent has sent to another.
struct AgentMessage {
    /// The event as the sender's chart declares it. Null if the message is coming back undelivered.
    const Definition::Event* event = nullptr;
    std::vector<Value> params = {};
    Value sender;
    Value recipient;
    /// The recipient's number in the roster. It is only a guess until the world dispatches the message.
    int recipientNumber = noAgent;
    /// A guess at the sender's number.
    int senderNumber = noAgent;

    /// The `undelivered` message that tells the sender that nobody read this one.
    AgentMessage returned() const {
        return {.sender = recipient,
                .recipient = sender,
                .recipientNumber = senderNumber,
                .senderNumber = recipientNumber};
    }
    std::string_view eventName() const { return event ? event->name : undeliveredEventName; }
};

/// A change that an agent has asked for, which the world makes after the round.
struct AgentRequest {
    enum class Kind : std::uint8_t { Step, Wander, Spawn, Remove };

    Kind kind;
    int agent;
    /// The template to spawn, or the agent to remove.
    int object = 0;
    GridCell step = {};
};

/// A row of the event log, with the agent that it is about.
struct AgentRow {
    Value agent;
    LogRow row;
    /// The program whose states and transitions the row refers to.
    std::shared_ptr<const Program> program = {};
    /// Who sent the message that the row handles, if any. For `undelivered`, who it was meant for.
    std::optional<Value> sender = {};
};

struct AgentCall {
    Value agent;
    ScenarioSubject::Call call;
};

/// What a batch of turns has led to. Each list is in the order of the agents.
struct TurnResults {
    std::vector<AgentRequest> requests;
    std::vector<AgentMessage> messages;
    std::vector<int> finished;
    /// The first few of the `faultCount` faults, each with its agent's name.
    std::vector<std::string> faults;
    std::int64_t faultCount = 0;
    bool hasRunaway = false;
    std::vector<AgentRow> rows;
    std::vector<AgentCall> calls;
    /// By template.
    std::map<int, Coverage> coverage;
};

/// What a run is to record. Each record costs time.
struct WorldRecords {
    bool rows = false;
    bool coverage = false;
    /// Whether to record the commands that agents call, including those that the world carries out.
    bool calls = false;
    /// Whether `elapsed` is kept for every state.
    bool clocks = false;
    /// The most rows that one batch of turns keeps.
    std::size_t mostRows = std::numeric_limits<std::size_t>::max();
    /// Hears of each stop in an agent's turn, and of an empty one at its end. May be null.
    const std::function<void(int agent, const Stop&)>* onStop = nullptr;
};

/// A game around a world, which gets what the world does not answer itself. It needs a world with one thread.
class WorldGame {
public:
    virtual ~WorldGame() = default;

    /// Before the agent's start.
    virtual void joining(int agent, Machine& machine) = 0;
    virtual void removing(int agent) = 0;
    /// Used where the world keeps no records. May be null.
    virtual Observer* observerOf(int agent) = 0;
    virtual std::optional<Value> answer(int agent, int query) = 0;
    virtual void hearCommand(int agent, int function, std::span<const Value> arguments) = 0;
    /// `host` is the agent's.
    virtual void hearTask(int agent, Machine& machine, Host& host, TaskId task, int function,
                          std::span<const Value> arguments) = 0;
    virtual void hearCancel(int agent, TaskId task) = 0;
};

/// What is the same for every turn of one round.
struct Round {
    std::int64_t now = 0;
    /// Whether this round ends an advance, which is when charts without `tickEvery` tick.
    bool endsWait = false;
    WorldRecords records;
    /// How many more requests and messages this instant can take. Below 0, the round is a runaway.
    std::atomic<std::int64_t>& budget;
    /// May be null.
    WorldGame* game;
};

} // namespace statewick::inline worlds
