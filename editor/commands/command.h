#pragma once

#include <QIcon>
#include <QKeySequence>
#include <QObject>

#include <functional>
#include <string_view>
#include <vector>

class QMenu;

namespace statewick {

class Workbench;

/// What commands can act on at the moment, such as the current canvas, its tab and the window.
class CommandTargets {
public:
    CommandTargets(QObject& only) : m_objects{&only} {}
    CommandTargets(QObjectList objects) : m_objects(std::move(objects)) {}

    /// Null if there is none of that class.
    template <class Target>
    Target* find() const {
        for (QObject* object : m_objects) {
            if (auto* target = qobject_cast<Target*>(object)) {
                return target;
            }
        }
        return nullptr;
    }

private:
    QObjectList m_objects;
};

/// Anything that a user can choose from a menu. The menus, the toolbar, the command palette and the sheet of
/// keys are all made from these.
struct Command {
    enum class Menu : std::uint8_t { File, Edit, Draw, Arrange, View, Run, Project, Window, Help };

    /// Also names the icon, if there is one.
    const char* id;
    Menu menu;
    QString text;
    QList<QKeySequence> keys = {};
    std::function<bool(const CommandTargets&)> isEnabled = {};
    std::function<void(const CommandTargets&)> run = {};
    /// The title of the submenu that it shares with its neighbours, if any.
    QString submenu = {};
    bool startsSection = false;
    /// For an icon that the id does not name.
    std::function<QIcon()> makeIcon = {};
    /// Only for one that is on or off.
    std::function<bool()> isChecked = {};
    /// Only for one whose text changes, as Undo's does.
    std::function<QString()> currentText = {};
    /// Set in place of `run` to add entries that are only known later, such as the recent files.
    std::function<void(QMenu&)> addEntries = {};
};

QIcon iconOf(const Command& command);

/// Lists commands in the order of the menus, with their sections and submenus.
class CommandList {
public:
    template <class Target>
    using Condition = std::function<bool(Target&)>;

    /// What is added next goes into this menu, after a separator.
    void enterMenu(Command::Menu menu);
    void enterSubmenu(const QString& title) { m_submenu = title; }
    void addSeparator() { m_startsSection = true; }
    /// Leaves any submenu, and adds a separator.
    void startSection() { enterMenu(m_menu); }

    /// A command that is enabled while there is a `Target`, and it meets the condition, if there is one.
    /// The reference is good until the next command is added.
    template <class Target>
    Command& add(const char* id, const QString& text, const QList<QKeySequence>& keys,
                 const std::function<void(Target&)>& run, const Condition<Target>& condition = {}) {
        const auto isEnabled = [condition](const CommandTargets& targets) {
            auto* target = targets.find<Target>();
            return target && (!condition || condition(*target));
        };
        return add({id, m_menu, text, keys, isEnabled,
                    [run](const CommandTargets& targets) { run(*targets.find<Target>()); }});
    }
    /// A command that edits the chart on a canvas, and so is off while a machine is being played.
    Command& addEdit(const char* id, const QString& text, const Condition<const Workbench>& condition,
                     const std::function<void(Workbench&)>& run, const char* iconName = nullptr);
    void addEntries(std::function<void(QMenu&)> addEntries);
    /// Adds the commands of canvasCommands() that belong to the current menu.
    void addCanvasCommands();

    std::vector<Command> take() { return std::move(m_commands); }

private:
    Command& add(Command command);

    Command::Menu m_menu = Command::Menu::File;
    QString m_submenu;
    bool m_startsSection = false;
    std::vector<Command> m_commands;
};

/// The commands that act on a Workbench, in the order of the menus. A canvas offers them without a window.
const std::vector<Command>& canvasCommands();
/// The command of canvasCommands() with that id, or null.
const Command* findCommand(std::string_view id);

} // namespace statewick
