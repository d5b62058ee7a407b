#pragma once

#include "core/runtime/definition/vocabulary.h"
#include "editor/commands/command.h"

// The parts of drawingCommands(), and what they share.
namespace statewick {

std::vector<Command> stateCommands();
std::vector<Command> transitionCommands();
std::vector<Command> arrangingCommands();
std::vector<Command> selectingCommands();
std::vector<Command> reuseCommands();

/// What menus call one kind of state, and the command that adds one.
struct KindWords {
    StateKind kind;
    const char* iconName;
    const char* addingId;
    QString adding;
    QString name;
};

std::vector<KindWords> kindWords();

/// Lists the commands of one menu, in sections and submenus.
class CommandList {
public:
    using Condition = std::function<bool(const Workbench&)>;

    explicit CommandList(Command::Menu menu) : m_menu(menu) {}

    /// What is added next goes into a submenu.
    void enterSubmenu(const QString& title) { m_submenu = title; }
    void addSeparator() { m_startsSection = true; }
    /// Leaves any submenu, and adds a separator.
    void startSection();
    /// A command that edits, and so is off while a machine runs. The reference is good until the next.
    Command& add(const char* id, const QString& text, const Condition& applies,
                 std::function<void(Workbench&)> run, const char* iconName = nullptr);

    std::vector<Command> take() { return std::move(m_commands); }

private:
    Command::Menu m_menu;
    QString m_submenu;
    bool m_startsSection = true;
    std::vector<Command> m_commands;
};

} // namespace statewick
