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
namespace statewick {

struct Letter {
    /// As the sender's chart declares it. Null for one that has come back undelivered.
    const Definition::Event* event = nullptr;
    std::vector<Value> params = {};
    Value sender;
    Value recipient;
    /// The recipient's number, once the letter is on its way. Until then it is a guess.
    int reader = noAgent;
    /// A guess at the sender's number.
    int writer = noAgent;

    Letter returned() const {
        return {.sender = recipient, .recipient = sender, .reader = writer, .writer = reader};
    }
    std::string_view eventName() const { return event ? event->name : undeliveredEventName; }
};

/// Something that an agent has asked of the world.
struct Deed {
    enum class Kind : std::uint8_t { Step, Wander, Spawn, Remove };

    Kind kind;
    int agent;
    /// The template to spawn, or the agent to remove.
    int object = 0;
    GridCell step = {};
};

struct AgentRow {
    Value agent;
    LogRow row;
    /// What the row's indices are into.
    std::shared_ptr<const Program> program = {};
    /// If it handles a message. Of one that has come back, the agent that it was for.
    std::optional<Value> sender = {};
};

struct AgentCall {
    Value agent;
    ScenarioSubject::Call call;
};

/// What some turns in a row have led to, each list in agent order.
struct TurnResults {
    std::vector<Deed> deeds;
    std::vector<Letter> letters;
    std::vector<int> finished;
    /// The first few, each with its agent's name.
    std::vector<std::string> faults;
    std::int64_t faultCount = 0;
    bool hasRunaway = false;
    std::vector<AgentRow> rows;
    std::vector<AgentCall> calls;
    /// By template.
    std::map<int, Coverage> coverage;
};

/// What a run keeps beside the agents themselves. Each costs time.
struct WorldRecords {
    bool rows = false;
    bool coverage = false;
    /// The commands that are left to the game.
    bool calls = false;
    /// Of one batch of turns. Any more are left out.
    std::size_t mostRows = std::numeric_limits<std::size_t>::max();
    /// Hears of each stop in an agent's turn, and of an empty one at its end. May be null.
    const std::function<void(int agent, const Stop&)>* onStop = nullptr;
};

/// What every turn of one round goes by.
struct Round {
    std::int64_t now = 0;
    /// Charts without `tickEvery` tick in this one.
    bool endsWait = false;
    WorldRecords records;
    /// How many more deeds and letters this instant can take. Below 0, the round is a runaway.
    std::atomic<std::int64_t>& allowance;
};

} // namespace statewick
