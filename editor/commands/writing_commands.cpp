#include "editor/commands/command.h"

namespace statewick {

std::vector<Command> writingCommands() {
    return {};
}

} // namespace statewick
