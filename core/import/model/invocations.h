#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// SCXML's or XState's `invoke`. Its outcomes are the events `done.invoke.ID` and `error.invoke.ID`.
struct ForeignInvocation {
    StateNumber state = topState;
    std::string id;
    /// A call of the game, with the text and the place of the whole `invoke`.
    ForeignCode call;
};

std::string doneEventOf(const ForeignInvocation& invocation);
std::string errorEventOf(const ForeignInvocation& invocation);

/// Has the game start and stop it by two commands, and send its outcomes as events.
void addAsCommands(ForeignMachine& machine, const ForeignInvocation& invocation);

/// Once all transitions are read: makes each invocation its state's task, with `@done` and `@failed` for its
/// events. One that cannot be a task becomes commands, which is listed.
void addAsTasks(ForeignMachine& machine, const std::vector<ForeignInvocation>& invocations);

} // namespace statewick::importing
