#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// In godot-statecharts a transition into another region changes that region alone, and its source stays
/// active. So where it has an event, this has it raise one that the other region takes.
void relayWaysBetweenRegions(ForeignMachine& machine);

} // namespace statewick::importing
