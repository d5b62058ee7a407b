#include "app/desktop/menu_filler.h"

#include "app/desktop/main_window.h"
#include "editor/theme/icons.h"

#include <QMenu>

namespace statewick {
namespace {

void putToRest(QAction& action) {
    action.setText(action.data().toString());
    action.setChecked(false);
    action.setEnabled(false);
}

} // namespace

QAction* MenuFiller::addAlways(const char* id, const QString& text, const Keys& keys, const Run& run) {
    QAction* action = m_menu->addAction(icon(id), text);
    action->setObjectName(id);
    action->setShortcuts(keys);
    action->setData(text);
    if (!keys.isEmpty()) {
        action->setToolTip(
            tr("%1 (%2)").arg(action->iconText(), keys.front().toString(QKeySequence::NativeText)));
    }
    QObject::connect(action, &QAction::triggered, &m_window, [&window = m_window, action, run] {
        MainWindow::commitTyping();
        // A command relies on its condition, which what was typed may have ended.
        emit window.stateChanged();
        if (action->isEnabled()) {
            run(window);
        }
    });
    return action;
}

QAction* MenuFiller::add(const char* id, const QString& text, const Keys& keys, const Run& run) {
    QAction* action = addAlways(id, text, keys, run);
    update(action, [](QAction& shown, OpenChart&) { shown.setEnabled(true); });
    return action;
}

QAction* MenuFiller::addForFile(const char* id, const QString& text, const Keys& keys,
                                const std::function<void(OpenFile&)>& run) {
    QAction* action = addAlways(id, text, keys, [run](MainWindow& window) { run(*window.currentFile()); });
    needFile(action);
    return action;
}

void MenuFiller::needFile(QAction* action) {
    QObject::connect(&m_window, &MainWindow::stateChanged, action,
                     [&window = m_window, action] { action->setEnabled(window.currentFile() != nullptr); });
}

void MenuFiller::update(QAction* action, const std::function<void(QAction&, OpenChart&)>& refresh) {
    updateForFile(action, [refresh](QAction& shown, OpenFile& file) {
        auto* chart = qobject_cast<OpenChart*>(&file);
        return chart ? refresh(shown, *chart) : putToRest(shown);
    });
}

void MenuFiller::updateForFile(QAction* action, const std::function<void(QAction&, OpenFile&)>& refresh) {
    QObject::disconnect(&m_window, &MainWindow::stateChanged, action, nullptr);
    QObject::connect(&m_window, &MainWindow::stateChanged, action, [&window = m_window, action, refresh] {
        return window.currentFile() ? refresh(*action, *window.currentFile()) : putToRest(*action);
    });
}

} // namespace statewick
