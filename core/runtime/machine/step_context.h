#pragma once

#include "core/runtime/machine/host.h"
#include "core/runtime/machine/machine_state.h"
#include "core/runtime/machine/observer.h"

namespace statewick {

/// A transition that the next microstep will take.
struct SelectedTransition {
    explicit SelectedTransition(const Program::TransitionFacts& known)
        : facts(&known), domain(known.domain) {}

    const Program::TransitionFacts* facts;
    /// The state inside which it exits and enters; noState if it has no targets.
    StateIndex domain;
    /// The stack that a `pop` or `forget` of its own would use, if one holds a record.
    StateIndex stack = noState;

    int transition() const { return facts->transition; }
};

/// Scratch memory for stepping. Each thread keeps its own, so machines are small and steps do not allocate.
struct Workspace {
    std::vector<SelectedTransition> selected;
    std::vector<int> candidates;
    std::vector<const Program::TransitionFacts*> candidateFacts;
    /// The shared transitions that this selection has tried, and whether each was enabled.
    std::vector<std::pair<int, bool>> triedShared;
    /// Weighted transitions, each with the total weight up to and including its own.
    std::vector<std::pair<int, std::int32_t>> weights;
    std::vector<StateIndex> targets;
    std::vector<StateIndex> popped;
    /// What the records that this microstep pops had kept; and then what the state being entered resumes.
    std::vector<PausedTime> poppedTimes;
    std::vector<PausedTime> resumedTimes;
    std::vector<StateIndex> entered;
    /// For the host's hooks: the changes of this microstep, each with its domain.
    std::vector<std::pair<StateIndex, StateChange>> changes;
    std::vector<StateIndex> enteredForHooks;
    /// A stack of the arguments of calls that are being evaluated.
    std::vector<Value> arguments;
    /// What the game answered to a quiet frame that was handed over, the latest first.
    std::vector<Value> earlyAnswers;
    /// The params that the game sent, put in order.
    std::vector<Value> given;
    /// The names of the last events or states before a runaway, for its message.
    std::vector<std::string> loop;
    /// Why the guard or block that is running has faulted.
    std::string failure;
    /// What `resumed` gives.
    bool isResuming = false;
    bool isInUse = false;
    /// The workspace for a call that a callback makes on another machine.
    std::unique_ptr<Workspace> inner;
};

/// All that one call on a machine works with. A callback may call another, so each has its own workspace.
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
    bool isTimed(StateIndex index) const {
        return definition.states[index].isTimed || (observer && observer->timesEveryState);
    }
    std::span<Value> currentParams() const {
        return std::span(state.values).subspan(definition.variables.size());
    }
    Value self() const {
        std::optional<Value> given = host.self();
        return given ? std::move(*given) : Value(program.defaultSelf());
    }

    /// The transition as hooks see it. Call it before the exits of its microstep.
    StateChange describe(const SelectedTransition& selected) const;

    /// Sets a variable within its range, and tells the observer. `value` must have the variable's type.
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
    static Workspace& borrowWorkspace() {
        Workspace* idle = outermostWorkspace;
        if (!idle || idle->isInUse) [[unlikely]] {
            idle = &findIdleWorkspace();
        }
        idle->isInUse = true;
        return *idle;
    }
    static Workspace& findIdleWorkspace();

    static Host absentHost;
    static inline thread_local Workspace* outermostWorkspace = nullptr;
};

} // namespace statewick
