#pragma once

#include "core/runtime/machine/machine_state.h"
#include "core/runtime/machine/microstep.h"
#include "core/runtime/saving/saved_machine.h"

namespace statewick {

/// As much of a save as a program has a place for.
struct FittedSave {
    /// No two of its active states clash, but a parent may still lack an active child or region.
    MachineState state;
    Restarts restarts = {};
    std::vector<std::string> losses = {};
};

/// Matches a save to a program by ids and names, since the chart may have been edited since.
FittedSave fitSave(const SavedMachine& saved, const Program& program, bool timesEveryState);

} // namespace statewick
