#include "app/desktop/menus.h"

#include "app/desktop/main_window.h"
#include "app/desktop/window_commands.h"
#include "editor/canvas/canvas.h"
#include "editor/gestures/workbench.h"

#include <QMenuBar>

namespace statewick {
namespace {

CommandTargets targetsIn(MainWindow& window) {
    OpenFile* file = window.currentFile();
    auto* runnable = qobject_cast<RunnableFile*>(file);
    const auto* chart = qobject_cast<OpenChart*>(file);
    return QObjectList{chart ? &chart->canvas()->bench() : nullptr,
                       runnable ? &runnable->runControl() : nullptr, file ? &file->document() : nullptr, file,
                       &window};
}

void addCommand(MainWindow& window, QMenu& menu, const Command& command) {
    QAction* action = menu.addAction(iconOf(command), command.text);
    action->setObjectName(command.id);
    action->setShortcuts(command.keys);
    action->setData(command.text);
    action->setCheckable(command.isChecked != nullptr);
    if (!command.keys.isEmpty()) {
        action->setToolTip(MainWindow::tr("%1 (%2)").arg(
            action->iconText(), command.keys.front().toString(QKeySequence::NativeText)));
    }
    QObject::connect(&window, &MainWindow::stateChanged, action, [&window, action, command] {
        const bool isEnabled = command.isEnabled(targetsIn(window));
        action->setEnabled(isEnabled);
        action->setChecked(command.isChecked && command.isChecked());
        action->setText(isEnabled && command.currentText ? command.currentText() : command.text);
    });
    QObject::connect(action, &QAction::triggered, &window, [&window, command] {
        MainWindow::commitTyping();
        // A command relies on its condition, which what was typed may have ended.
        if (command.isEnabled(targetsIn(window))) {
            command.run(targetsIn(window));
        }
        emit window.stateChanged();
    });
}

} // namespace

void addMenus(MainWindow& window) {
    std::vector<QMenu*> menus;
    // In the order of Command::Menu.
    for (const QString& title :
         {MainWindow::tr("&File"), MainWindow::tr("&Edit"), MainWindow::tr("&Draw"),
          MainWindow::tr("&Arrange"), MainWindow::tr("&View"), MainWindow::tr("&Run"),
          MainWindow::tr("&Project"), MainWindow::tr("&Window"), MainWindow::tr("&Help")}) {
        menus.push_back(window.menuBar()->addMenu(title));
    }
    QMenu* submenu = nullptr;
    for (const Command& command : windowCommands(window)) {
        QMenu* menu = menus[static_cast<std::size_t>(command.menu)];
        const bool staysInSubmenu = submenu && submenu->title() == command.submenu;
        if (command.startsSection && !menu->isEmpty()) {
            (staysInSubmenu ? submenu : menu)->addSeparator();
        }
        if (!staysInSubmenu) {
            submenu = command.submenu.isEmpty() ? nullptr : menu->addMenu(command.submenu);
        }
        QMenu& innermost = submenu ? *submenu : *menu;
        command.addEntries ? command.addEntries(innermost) : addCommand(window, innermost, command);
    }
}

} // namespace statewick
