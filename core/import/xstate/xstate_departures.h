#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// XState is not SCXML where parallel states are concerned. This has the machine do as XState does where a
/// guard can say so, and lists the rest.
void followXstateInRegions(ForeignMachine& machine, bool isVersion4);

} // namespace statewick::importing
