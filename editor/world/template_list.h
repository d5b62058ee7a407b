#pragma once

#include "editor/world/world_commands.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;
class QTreeWidget;
class QTreeWidgetItem;

namespace statewick {

/// A world's templates; and in a run, the colour of each state and how many agents are in it. Below is the
/// world's note.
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
