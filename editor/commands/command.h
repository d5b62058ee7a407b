#pragma once

#include <QIcon>
#include <QKeySequence>

#include <functional>
#include <string_view>
#include <vector>

namespace statewick {

class Workbench;

/// Something to do to a chart or its view. Menus, the command palette and the shortcut sheet all list these.
struct Command {
    enum class Menu : std::uint8_t { Edit, Draw, Arrange, View };

    /// Also names the icon, if there is one.
    const char* id;
    Menu menu;
    QString text;
    QList<QKeySequence> keys;
    std::function<bool(const Workbench&)> isEnabled;
    std::function<void(Workbench&)> run;
    /// The title of the submenu that it shares with its neighbours, if any.
    QString submenu = {};
    bool startsSection = false;
    /// For an icon that the id does not name.
    std::function<QIcon()> makeIcon = {};
};

QIcon iconOf(const Command& command);

/// Null if there is none with that id.
const Command* findCommand(std::string_view id);

/// In the order of the menus.
const std::vector<Command>& allCommands();

std::vector<Command> writingCommands();
std::vector<Command> drawingCommands();
std::vector<Command> layoutCommands();

} // namespace statewick
