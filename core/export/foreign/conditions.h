#pragma once

#include "core/runtime/definition/definition.h"

// Makes code out of other code, as text and as a tree at once. As in a transition, null means true.
namespace statewick::foreign::conditions {

SharedCode never();
bool isNever(const SharedCode& condition);

SharedCode negation(const SharedCode& condition);
SharedCode allOf(const std::vector<SharedCode>& parts);
SharedCode anyOf(const std::vector<SharedCode>& parts);

/// The condition that `state` is active, in a transition of `source`. A constant if `source` decides it.
SharedCode isActive(const Definition& definition, StateIndex state, StateIndex source);
SharedCode isEvent(const std::string& name);

/// A condition that holds as often as the first of these weighted transitions would be picked among them.
SharedCode winsTheDraw(std::span<const Definition::Transition> weighted);

} // namespace statewick::foreign::conditions
