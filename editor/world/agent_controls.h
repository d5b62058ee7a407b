#pragma once

#include "editor/world/agent_chart.h"

class QCheckBox;
class QToolButton;
class QVBoxLayout;

namespace statewick {

class ElidedLabel;
class EventKeys;

/// The part of the simulator's panel that is about the agent in focus.
class AgentControls : public QWidget {
    Q_OBJECT

public:
    AgentControls(WorldStage& stage, WorldCommands& commands, EventKeys& keys, const AgentChart& chart);

private:
    void refresh();
    void replaceBreakpoints(ChartDocument* document);

    WorldStage& m_stage;
    ElidedLabel* m_name;
    QLabel* m_absence;
    QToolButton* m_watch;
    QToolButton* m_destroy;
    QWidget* m_sections;
    QVBoxLayout* m_stack;
    /// Made anew for each chart, because its field completes that chart's names.
    QWidget* m_breakpoints = nullptr;
    QCheckBox* m_onlyThisAgent;
};

} // namespace statewick
