#include "editor/commands/command.h"

#include "editor/commands/command_topics.h"
#include "editor/gestures/workbench.h"
#include "editor/theme/icons.h"

#include <algorithm>

namespace statewick {

QIcon iconOf(const Command& command) {
    return command.makeIcon ? command.makeIcon() : icon(command.id);
}

void CommandList::enterMenu(Command::Menu menu) {
    m_menu = menu;
    m_submenu.clear();
    m_startsSection = true;
}

Command& CommandList::add(Command command) {
    command.submenu = m_submenu;
    command.startsSection = std::exchange(m_startsSection, false);
    return m_commands.emplace_back(std::move(command));
}

Command& CommandList::addEdit(const char* id, const QString& text,
                              const Condition<const Workbench>& condition,
                              const std::function<void(Workbench&)>& run, const char* iconName) {
    Command& command = add<Workbench>(id, text, {}, run, [condition](const Workbench& bench) {
        return bench.canEdit() && (!condition || condition(bench));
    });
    if (iconName) {
        command.makeIcon = [iconName] { return icon(iconName); };
    }
    return command;
}

void CommandList::addEntries(std::function<void(QMenu&)> addEntries) {
    add({.id = "", .menu = m_menu, .text = {}, .addEntries = std::move(addEntries)});
}

void CommandList::addCanvasCommands() {
    std::ranges::copy_if(canvasCommands(), std::back_inserter(m_commands),
                         [this](const Command& command) { return command.menu == m_menu; });
}

const std::vector<Command>& canvasCommands() {
    static const std::vector<Command> commands = [] {
        CommandList list;
        for (const auto addTopic :
             {addCodeCommands, addPlanningCommands, addSelectingCommands, addStateCommands,
              addTransitionCommands, addReuseCommands, addArrangingCommands, addLayoutCommands}) {
            addTopic(list);
        }
        return list.take();
    }();
    return commands;
}

const Command* findCommand(std::string_view id) {
    const auto found = std::ranges::find(canvasCommands(), id, &Command::id);
    return found == canvasCommands().end() ? nullptr : &*found;
}

} // namespace statewick
