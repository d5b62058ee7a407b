#pragma once

#include "editor/world/world_commands.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;
class QTreeWidget;
class QTreeWidgetItem;

namespace statewick {

/// Lists a world's templates above its note. In a run it adds each state's colour and number of agents.
class TemplateList : public QWidget {
    Q_OBJECT

public:
    TemplateList(WorldStage& stage, WorldCommands& commands);

    void showMode();

private:
    void refresh();
    void rebuild();
    void showCounts();
    void showSelection();
    void choose(QTreeWidgetItem* item);

    WorldStage& m_stage;
    QTreeWidget* m_tree;
    QPushButton* m_add;
    QLabel* m_note;
    QScrollArea* m_foot;
    /// What the rows are for.
    std::vector<Census::Kind> m_kinds;
    bool m_isOfARun = false;
};

} // namespace statewick
