#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// A drawing or a table has no wildcards, so people add a state such as `AnyState`, which nothing enters.
/// This turns what leaves it into wildcards, and takes it out with any other scaffold. States are numbered
/// anew.
void turnAnyStatesIntoWildcards(ForeignMachine& machine);

} // namespace statewick::importing
