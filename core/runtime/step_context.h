#pragma once

#include "host.h"
#include "machine_state.h"
#include "observer.h"

namespace statewick {

/// A transition that selection picked.
struct Chosen {
    int transition;
    /// noState if it leaves nothing.
    StateIndex domain = noState;
    /// The stack that a `pop` or `forget` of its own would use, if one holds a record.
    StateIndex stack = noState;
};

/// Scratch memory for stepping. It belongs to the thread, so that machines stay small and steps allocate
/// nothing.
struct Workspace {
    std::vector<Chosen> chosen;
    std::vector<int> candidates;
    /// Shared transitions that this selection has already tried, with their verdicts.
    std::vector<std::pair<int, bool>> judged;
    /// Weighted transitions, each with the total weight up to and including its own.
    std::vector<std::pair<int, std::int32_t>> weights;
    std::vector<StateIndex> targets;
    std::vector<StateIndex> popped;
    std::vector<StateIndex> entered;
    /// A stack of the arguments of calls that are being evaluated.
    std::vector<Value> arguments;
    /// The params that the game sent, put in order.
    std::vector<Value> given;
    /// What was happening just before a runaway.
    std::vector<std::string> loop;
};

/// The parts of one call on a machine. A callback may call another machine, so each takes its own workspace.
class StepContext {
public:
    StepContext(const Program& runProgram, MachineState& runState, Host* runHost, Observer* runObserver);
    ~StepContext();
    StepContext(const StepContext&) = delete;
    StepContext& operator=(const StepContext&) = delete;

    bool isActive(StateIndex index) const { return state.bits.test(index); }
    std::span<Value> currentParams() const {
        return std::span(state.values).subspan(definition.variables.size());
    }
    Value self() const { return host.self().value_or(program.defaultSelf()); }

    /// Clamps, and tells the observer. `value` has the variable's type.
    void write(int variable, Value value) const;
    void writeInt(int variable, std::int32_t value) const {
        const Definition::Field& field = definition.variables[variable];
        if (observer) [[unlikely]] {
            return write(variable, value);
        }
        if (field.min && value < field.min->asInt()) {
            value = field.min->asInt();
        } else if (field.max && value > field.max->asInt()) {
            value = field.max->asInt();
        }
        state.values[variable] = value;
    }

    const Program& program;
    const Definition& definition;
    MachineState& state;
    Host& host;
    const bool hasOwnHost;
    Observer* const observer;
    Workspace& workspace;
};

} // namespace statewick
