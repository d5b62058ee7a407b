#pragma once

#include "core/import/model/foreign_machine.h"

// An export by Statewick notes what its format cannot say. These take that back in.
namespace statewick::importing {

/// Gives the machine its `own`, from the keys of a chart file. Keys that are damaged are a loss.
void readOwnDeclarations(ForeignMachine& machine, const Json& keys, std::size_t offset);
void loseOwnDeclarations(ForeignMachine& machine, const Error& damage, std::size_t offset);

/// Takes `name`, `kind`, `outcome`, `data`, `isChart`, and the keys of states under `initial` or `default`.
void applyStateFacts(ForeignMachine& machine, StateNumber state, const Json& facts);

/// Once all is read: declares the variables, and takes out the states that only the format needed.
void finishOwnExport(ForeignMachine& machine);

} // namespace statewick::importing
