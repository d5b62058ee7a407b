#pragma once

#include "editor/commands/command.h"

namespace statewick {

class MainWindow;

/// Every command of a window, in the order of its menus. Those of the canvas are among them.
std::vector<Command> windowCommands(MainWindow& window);

} // namespace statewick
