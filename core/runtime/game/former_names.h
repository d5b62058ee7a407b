#pragma once

#include "core/runtime/machine/machine.h"

/// What the names of a chart's earlier versions mean after a reload. The game was written for those, and goes
/// on using them.
namespace statewick::former_names {

void inherit(const Program& newer, const Program& older);
/// Null unless an earlier version had it. Each lasts as long as the program.
const Definition::State* state(const Program& program, std::string_view reference);
const Definition::Field* variable(const Program& program, std::string_view name);

} // namespace statewick::former_names
