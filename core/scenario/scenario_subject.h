#pragma once

#include "core/runtime/machine/machine.h"
#include "core/scenario/input.h"

namespace statewick::inline analysis {

/// What the lines of a scenario act on: a machine that runs alone, or one agent of a world.
class ScenarioSubject {
public:
    /// A host command or the start of a task; a cancellation as "@cancel" with the task's name; or a message
    /// to another agent as "@send" with its event, agent and params.
    struct Call {
        std::string name;
        std::vector<Value> arguments;

        bool operator==(const Call&) const = default;
    };

    /// What one call on the machine did.
    struct Report {
        /// Whether the event was accepted. Absent if none was handled, or if it was only queued.
        std::optional<bool> accepted;
        /// Under stepped pacing: the event did not even join the queue.
        bool wasRefusedInput = false;
        std::vector<Call> calls;
        std::vector<std::string> faults;
        std::vector<std::string> warnings;
        /// A message for each rule that is broken for the first time, if rules are judged.
        std::vector<std::string> brokenRules;
    };

    virtual ~ScenarioSubject() = default;

    /// Applies one input. Nothing else moves the subject forward.
    virtual Report apply(const Input& input) = 0;
    /// Changes nothing, and uses up no roll.
    virtual Result<Value> evaluate(const Node& expression) const = 0;
    virtual const Machine& machine() const = 0;
    /// From now on, has reports hold the broken rules. An agent of a world does not.
    virtual void judgeRules() {}
};

} // namespace statewick::inline analysis
