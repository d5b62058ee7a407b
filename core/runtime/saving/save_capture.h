#pragma once

#include "core/runtime/machine/machine_state.h"
#include "core/runtime/saving/saved_machine.h"

namespace statewick {

/// Describes a machine at rest by ids and names. fitSave() is the way back.
SavedMachine captureSave(const Program& program, const MachineState& state);

} // namespace statewick
