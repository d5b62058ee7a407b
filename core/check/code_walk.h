#pragma once

#include "core/compile/compilation.h"

namespace statewick::inline analysis {

/// Calls `visit(code, origin, key)` once for each piece of code that was written.
template <class Visit>
void forEachCode(Compilation& compilation, const Visit& visit) {
    const Definition& definition = compilation.definition;
    const auto offer = [&](const SharedCode& code, const auto& origin, const char* key) {
        if (code) {
            visit(*code, origin, key);
        }
    };
    for (std::size_t index = 0; index < definition.states.size(); ++index) {
        const Definition::State& state = definition.states[index];
        offer(state.entry, compilation.states[index], "entry");
        offer(state.exit, compilation.states[index], "exit");
        offer(state.tick, compilation.states[index], "tick");
        offer(state.leaveIf, compilation.states[index], "leaveIf");
        offer(state.task, compilation.states[index], "task");
    }
    for (std::size_t index = 0; index < definition.transitions.size(); ++index) {
        const Definition::Transition& transition = definition.transitions[index];
        if (const TransitionOrigin& origin = compilation.transitions[index]; origin.sourceItem == 0) {
            offer(transition.after, origin, transition.delayKey());
            offer(transition.cooldown, origin, "cooldown");
            offer(transition.guard, origin, "if");
            offer(transition.weight, origin, "weight");
            offer(transition.action, origin, "do");
        }
    }
    for (std::size_t index = 0; index < compilation.declared(DeclarationKind::Guard).size(); ++index) {
        offer(definition.guards[index].code, compilation.declared(DeclarationKind::Guard)[index], "is");
    }
    for (std::size_t index = 0; index < compilation.declared(DeclarationKind::Action).size(); ++index) {
        offer(definition.actions[index].code, compilation.declared(DeclarationKind::Action)[index], "do");
    }
}

} // namespace statewick::inline analysis
