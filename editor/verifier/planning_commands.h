#pragma once

#include "editor/commands/command.h"

namespace statewick {

std::vector<Command> planningCommands();

} // namespace statewick
