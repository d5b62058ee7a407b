#include "app/desktop/tool_bar.h"

#include <QMainWindow>
#include <QToolBar>
#include <QToolButton>

namespace statewick {

void addMainToolBar(QMainWindow& window) {
    QToolBar* bar = window.addToolBar(QObject::tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->toggleViewAction()->setVisible(false);
    const auto addGroup = [&](const QStringList& ids, Qt::ToolButtonStyle style) {
        for (const QString& id : ids) {
            auto* action = window.findChild<QAction*>(id);
            bar->addAction(action);
            qobject_cast<QToolButton*>(bar->widgetForAction(action))->setToolButtonStyle(style);
        }
    };
    const auto addSpring = [bar] {
        auto* spring = new QWidget;
        spring->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        bar->addWidget(spring);
    };
    addGroup({"new", "open", "save"}, Qt::ToolButtonIconOnly);
    bar->addSeparator();
    addGroup({"undo", "redo"}, Qt::ToolButtonIconOnly);
    bar->addSeparator();
    addGroup({"layout", "fit"}, Qt::ToolButtonIconOnly);
    addSpring();
    addGroup({"design", "simulate", "game"}, Qt::ToolButtonTextBesideIcon);
    addSpring();
    window.findChild<QAction*>("export")->setIconText(QObject::tr("Export"));
    addGroup({"verify", "export"}, Qt::ToolButtonTextBesideIcon);
}

} // namespace statewick
