#include "editor/commands/command.h"

#include "editor/commands/planning_commands.h"
#include "editor/theme/icons.h"

#include <algorithm>

namespace statewick {

QIcon iconOf(const Command& command) {
    return command.makeIcon ? command.makeIcon() : icon(command.id);
}

const Command* findCommand(std::string_view id) {
    const auto found = std::ranges::find(allCommands(), id, &Command::id);
    return found == allCommands().end() ? nullptr : &*found;
}

const std::vector<Command>& allCommands() {
    static const std::vector<Command> commands = [] {
        std::vector<Command> all;
        for (const auto table : {writingCommands, planningCommands, drawingCommands, layoutCommands}) {
            std::ranges::move(table(), std::back_inserter(all));
        }
        return all;
    }();
    return commands;
}

} // namespace statewick
