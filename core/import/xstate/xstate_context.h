#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// Declares each key of the context as a variable.
void readXstateContext(ForeignMachine& machine, const Json& context);

/// Once all of a machine's source is read: declares the parts of objects that its code names, and as inputs
/// what its context lacks.
void declareMissingContext(ForeignMachine& machine);

} // namespace statewick::importing
