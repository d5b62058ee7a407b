#pragma once

#include "core/import/model/foreign_machine.h"

// An export by Statewick notes what its format cannot express. These read that back.
namespace statewick::importing {

/// Sets `machine.own` from an object that has the keys of a chart file. Damaged keys are a loss.
void readOwnDeclarations(ForeignMachine& machine, const Json& keys, std::size_t offset);
void loseOwnDeclarations(ForeignMachine& machine, const Error& damage, std::size_t offset);

/// Applies a state's noted `name`, `kind`, `outcome`, `data`, `isChart`, `initial` and `default`.
void applyStateFacts(ForeignMachine& machine, StateNumber state, const Json& facts);

/// Once all is read: declares the variables, and takes out the states that only the format needed.
void finishOwnExport(ForeignMachine& machine);

} // namespace statewick::importing
