#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// In godot-statecharts any transition may have a delay, which starts once its event has come and its guard
/// holds. A state waits for one such transition at a time. This rewrites those that have an `after` which
/// means more than a chart's does.
void followDelaysOfGodot(ForeignMachine& machine);

} // namespace statewick::importing
