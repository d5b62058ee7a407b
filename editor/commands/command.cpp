#include "editor/commands/command.h"

#include <algorithm>

namespace statewick {

const std::vector<Command>& allCommands() {
    static const std::vector<Command> commands = [] {
        std::vector<Command> all;
        for (const auto table : {writingCommands, drawingCommands, layoutCommands}) {
            std::ranges::move(table(), std::back_inserter(all));
        }
        return all;
    }();
    return commands;
}

} // namespace statewick
