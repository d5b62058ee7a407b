#include "editor/commands/command.h"

namespace statewick {

std::vector<Command> drawingCommands() {
    return {};
}

} // namespace statewick
