#pragma once

#include <QCoreApplication>
#include <QKeySequence>

class QAction;
class QMenu;

namespace statewick {

class MainWindow;
class OpenChart;
class OpenFile;

/// Adds commands to a window's menus, and keeps each enabled while what it needs is in the current tab.
class MenuFiller {
    Q_DECLARE_TR_FUNCTIONS(MenuFiller)

protected:
    using Keys = QList<QKeySequence>;
    using Run = std::function<void(MainWindow&)>;

    explicit MenuFiller(MainWindow& window) : m_window(window) {}

    /// The id also names the icon, if there is one.
    QAction* addAlways(const char* id, const QString& text, const Keys& keys, const Run& run);
    /// A command that needs a chart.
    QAction* add(const char* id, const QString& text, const Keys& keys, const Run& run);
    /// One that needs a chart or a world.
    QAction* addForFile(const char* id, const QString& text, const Keys& keys,
                        const std::function<void(OpenFile&)>& run);
    void needFile(QAction* action);

    // While there is what it takes, `refresh` has the last word on the action.
    void update(QAction* action, const std::function<void(QAction&, OpenChart&)>& refresh);
    void updateForFile(QAction* action, const std::function<void(QAction&, OpenFile&)>& refresh);

    MainWindow& m_window;
    /// The one that is being added to.
    QMenu* m_menu = nullptr;
};

} // namespace statewick
