#pragma once

#include "core/import/model/foreign_machine.h"

// XState and godot-statecharts run statecharts, but not quite by SCXML's rules.
namespace statewick::importing {

struct ForeignTool {
    std::string_view name;
    /// Whether a transition from one region to another leaves the other regions as they are.
    bool keepsOtherRegions = false;
};

/// Adds guards that make parallel states behave as the tool's do where that is possible, and lists the rest.
void followToolInRegions(ForeignMachine& machine, const ForeignTool& tool);

/// For a tool that does not enter again what is active on the way down to a transition's target.
void listStatesThatStay(ForeignMachine& machine, std::string_view tool);

/// For each state, whether it would show if it were left and entered again.
std::vector<bool> statesThatShowLeaving(const ForeignMachine& machine);

} // namespace statewick::importing
