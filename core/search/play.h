#pragma once

#include "core/runtime/machine/machine.h"

#include <vector>

namespace statewick {

class GameMachine;

/// What the game says to one question.
struct HostAnswer {
    /// The query, as an index into Definition::host.
    int function = 0;
    std::vector<Value> arguments;
    Value value;

    bool operator==(const HostAnswer&) const = default;
};

/// What the game does inside a command, or inside the call that starts a task.
struct Reaction {
    enum class Kind : std::uint8_t { Answer, Send, Finish, Fail };

    Kind kind = Kind::Answer;
    /// The call, as an index into PlayStep::calls. A Finish or a Fail is for the task that it starts.
    std::size_t call = 0;
    /// The answer from then on.
    HostAnswer answer = {};
    std::string event = {};
    std::vector<Value> params = {};
    Value sender = Value::nobody();
    /// How many older tasks of that name are running.
    int olderTasks = 0;
};

/// One call on a machine, and what the game and the dice must say during it.
struct PlayStep {
    enum class Kind : std::uint8_t { Start, Send, Step, Wait, Set, Finish, Fail };

    Kind kind = Kind::Start;
    /// What to send, with its params in their declared order.
    std::string event = {};
    std::vector<Value> params = {};
    /// How long to wait.
    std::int64_t milliseconds = 0;
    /// Queries that are not listed may answer anything.
    std::vector<HostAnswer> answers = {};
    /// The results of `random`, `chance` and weighted draws, in order.
    std::vector<Value> rolls = {};
    /// Those that it takes, as indices into Definition::transitions.
    std::vector<int> transitions = {};
    /// The input that a Set writes, as an index into Definition::variables. Its value is the only param.
    int variable = -1;
    /// The state whose task a Finish or a Fail ends, and how many older tasks of that name are running.
    StateIndex state = noState;
    int olderTasks = 0;
    /// Of a Send.
    Value sender = Value::nobody();
    /// The commands that it calls and the tasks that it starts, as indices into Definition::host.
    std::vector<int> calls = {};
    std::vector<Reaction> reactions = {};

    bool endsTask() const { return kind == Kind::Finish || kind == Kind::Fail; }
};

/// A list of calls that takes a machine somewhere: a plan, or a counterexample.
struct Play {
    std::vector<PlayStep> steps;
    /// What the game must say for the condition at the end, if that asks anything.
    std::vector<HostAnswer> lastAnswers = {};
};

/// The params of a Send with their names, which point into the program.
std::vector<NamedValue> namedParamsOf(const Program& program, const PlayStep& step);

/// How many of the running tasks of that name are older than that state's.
int countOlderTasks(const Machine& machine, StateIndex state);
/// Does it from inside the machine's call of the host. The answers are up to the host.
void performReaction(Machine& machine, Reaction& reaction);

// These make the call. The answers, rolls and reactions are up to the game, and so is the end of a
// GameMachine's task.
void performStep(Machine& machine, const PlayStep& step);
void performStep(GameMachine& machine, const PlayStep& step);

} // namespace statewick
