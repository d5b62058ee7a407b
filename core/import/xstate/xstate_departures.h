#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// XState runs parallel states differently from SCXML. Adds guards that make the machine behave as XState
/// does where that is possible, and records the rest as losses.
void followXstateInRegions(ForeignMachine& machine, bool isVersion4);

} // namespace statewick::importing
