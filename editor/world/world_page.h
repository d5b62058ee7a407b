#pragma once

#include "editor/world/agent_chart.h"
#include "editor/world/world_grid.h"

#include <QSplitter>

class QTabWidget;

namespace statewick {

class AgentTable;

/// A world's tab: the grid, and beside it the table of agents or the live chart.
class WorldPage : public QSplitter {
    Q_OBJECT

public:
    explicit WorldPage(WorldStage& stage);
    ~WorldPage() override;

    WorldCommands& commands() { return m_commands; }
    WorldGrid& grid() const { return *m_grid; }
    AgentChart& chart() const { return *m_chart; }
    bool showsChart() const;

    // These act on the live chart while it has the focus, and else on the grid.
    void zoomBy(double factor);
    void fitAll();

private:
    QWidget* makeCorner(AgentTable& table);
    Canvas* focusedCanvas() const;

    WorldCommands m_commands;
    WorldGrid* m_grid;
    AgentChart* m_chart;
    QTabWidget* m_side;
};

} // namespace statewick
