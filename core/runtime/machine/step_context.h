#pragma once

#include "core/runtime/machine/host.h"
#include "core/runtime/machine/machine_state.h"
#include "core/runtime/machine/observer.h"

namespace statewick {

/// A transition that selection picked.
struct Chosen {
    explicit Chosen(const Program::Route& chosenRoute) : route(&chosenRoute), domain(chosenRoute.domain) {}

    const Program::Route* route;
    /// noState if it leaves nothing.
    StateIndex domain;
    /// The stack that a `pop` or `forget` of its own would use, if one holds a record.
    StateIndex stack = noState;

    int transition() const { return route->transition; }
};

/// Scratch memory for stepping. It belongs to the thread, so that machines stay small and steps allocate
/// nothing.
struct Workspace {
    std::vector<Chosen> chosen;
    std::vector<int> candidates;
    std::vector<const Program::Route*> routes;
    /// Shared transitions that this selection has already tried, with their verdicts.
    std::vector<std::pair<int, bool>> judged;
    /// Weighted transitions, each with the total weight up to and including its own.
    std::vector<std::pair<int, std::int32_t>> weights;
    std::vector<StateIndex> targets;
    std::vector<StateIndex> popped;
    std::vector<StateIndex> entered;
    /// For the host's hooks: the changes of this microstep with their domains, and the states that it has
    /// entered.
    std::vector<std::pair<StateIndex, StateChange>> changes;
    std::vector<StateIndex> arrivals;
    /// A stack of the arguments of calls that are being evaluated.
    std::vector<Value> arguments;
    /// The params that the game sent, put in order.
    std::vector<Value> given;
    /// What was happening just before a runaway.
    std::vector<std::string> loop;
    /// Why the guard or block that is running has faulted.
    std::string failure;
    bool isInUse = false;
    /// The workspace for a call that a callback makes on another machine.
    std::unique_ptr<Workspace> inner;
};

/// The parts of one call on a machine. A callback may call another machine, so each takes its own workspace.
class StepContext {
public:
    StepContext(const Program& runProgram, MachineState& runState, Host* runHost, Observer* runObserver)
        : program(runProgram), definition(runProgram.definition()), state(runState),
          variables(runState.values.data()), host(runHost ? *runHost : absentHost), observer(runObserver),
          valueObserver(runObserver && runObserver->watchesValues ? runObserver : nullptr),
          workspace(borrowWorkspace()) {}
    ~StepContext() { workspace.isInUse = false; }
    StepContext(const StepContext&) = delete;
    StepContext& operator=(const StepContext&) = delete;

    bool isActive(StateIndex index) const { return state.bits.test(index); }
    std::span<Value> currentParams() const {
        return std::span(state.values).subspan(definition.variables.size());
    }
    Value self() const {
        std::optional<Value> given = host.self();
        return given ? std::move(*given) : Value(program.defaultSelf());
    }

    /// Holds until the exits of its microstep. The change's `state` is its target.
    StateChange describe(const Chosen& chosen) const;

    /// Clamps, and tells the observer. `value` has the variable's type.
    void write(int variable, Value value) const;
    void writeInt(int variable, std::int32_t value) const {
        const Definition::Field& field = definition.variables[variable];
        if (valueObserver) [[unlikely]] {
            return write(variable, value);
        }
        if (field.min && value < field.min->asInt()) {
            value = field.min->asInt();
        } else if (field.max && value > field.max->asInt()) {
            value = field.max->asInt();
        }
        variables[variable].replaceInteger(value);
    }

    const Program& program;
    const Definition& definition;
    MachineState& state;
    /// The start of `state.values`.
    Value* const variables;
    Host& host;
    Observer* const observer;
    /// The observer, if it watches values.
    Observer* const valueObserver;
    Workspace& workspace;

private:
    struct AbsentHost : Host {
        constexpr AbsentHost() : Host(Hooks::None) {}
    };

    static Workspace& borrowWorkspace() {
        Workspace* idle = outermostWorkspace;
        if (!idle || idle->isInUse) [[unlikely]] {
            idle = &findIdleWorkspace();
        }
        idle->isInUse = true;
        return *idle;
    }
    static Workspace& findIdleWorkspace();

    static AbsentHost absentHost;
    static inline thread_local Workspace* outermostWorkspace = nullptr;
};

} // namespace statewick
