#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick::inline analysis {

inline bool isTaskOutcome(const Definition& definition, const Definition::Trigger& trigger) {
    return trigger.kind == Definition::Trigger::Kind::Failed ||
           (trigger.doneState != noState && definition.states[trigger.doneState].task);
}

/// Such a trigger never comes, since only the state that has a task hears how it ends.
inline bool awaitsTaskOfAnother(const Definition& definition, const Definition::Transition& transition,
                                const Definition::Trigger& trigger) {
    return trigger.kind == Definition::Trigger::Kind::Done && trigger.doneState != transition.source &&
           isTaskOutcome(definition, trigger);
}

/// The task that a state starts. Null if it has none, or its call has an error.
inline const Definition::HostFunction* taskStartedBy(const Definition& definition, StateIndex state) {
    const SharedCode& call = definition.states[state].task;
    return call && call->tree.op == Op::Command ? &definition.host[call->tree.index] : nullptr;
}

} // namespace statewick::inline analysis
