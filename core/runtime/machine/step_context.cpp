#include "core/runtime/machine/step_context.h"

namespace statewick {

Host StepContext::absentHost(Host::Hooks::None);

Workspace& StepContext::findIdleWorkspace() {
    thread_local std::unique_ptr<Workspace> outermost;
    std::unique_ptr<Workspace>* place = &outermost;
    while (*place && (*place)->isInUse) {
        place = &(*place)->inner;
    }
    if (!*place) {
        *place = std::make_unique<Workspace>();
    }
    outermostWorkspace = outermost.get();
    return **place;
}

StateChange StepContext::describe(const SelectedTransition& selected) const {
    const Definition::Transition& transition = definition.transitions[selected.transition()];
    StateIndex source = transition.source;
    if (transition.wildcard) {
        source = state.bits.next(source, definition.tree.end(source), &program.leaves());
    }
    const StateIndex target =
        transition.pop ? state.pending.read().stacks.top(selected.stack).front() : transition.targets.front();
    return {target, selected.transition(), source, target};
}

void StepContext::write(int variable, Value value) const {
    const Definition::Field& field = definition.variables[variable];
    if (field.min || field.max) {
        value = field.clamped(std::move(value));
    }
    Value& stored = state.values[variable];
    if (valueObserver && stored != value) {
        valueObserver->variableChanged(variable, stored, value);
    }
    stored = std::move(value);
}

} // namespace statewick
