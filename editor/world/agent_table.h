#pragma once

#include "editor/world/world_commands.h"

#include <QTableView>

namespace statewick {

class AgentRows;

/// A row for each agent, with its state and variables while it runs.
class AgentTable : public QTableView {
    Q_OBJECT

public:
    AgentTable(WorldStage& stage, WorldCommands& commands);

    /// Only agents that have all these words in their name, template or state.
    void setSearch(const QString& typed);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showSelection(bool scrolls);
    void choose(int row);

    WorldStage& m_stage;
    WorldCommands& m_commands;
    AgentRows* m_rows;
    bool m_isFollowing = false;
};

} // namespace statewick
