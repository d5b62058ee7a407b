#pragma once

#include "editor/world/world_stage.h"

class QMenu;
class QWidget;

namespace statewick {

/// What the designer can do to a world from more than one place, with the questions that go with it.
class WorldCommands : public QObject {
    Q_OBJECT

public:
    WorldCommands(WorldStage& stage, QWidget& window) : m_stage(stage), m_window(window) {}

    /// Returns whether one was added.
    bool askAndAddTemplate();
    void askAndReplaceChart(int templateIndex);
    void addAgent(const std::string& templateName, GridCell cell);
    /// On the first cell that is free.
    void addAgent(const std::string& templateName);
    /// Of the selected template or the only one; else it offers the choice.
    void addAgentAt(GridCell cell, QPoint globalPoint);
    void spawn(const std::string& templateName);

    // These act on the selection.
    /// Why the agent cannot be moved; empty if it can.
    QString obstacleToMoving() const;
    void moveTo(GridCell cell);
    bool canDuplicate() const;
    void duplicate();
    bool canRemove() const;
    /// While a run is played, that destroys the agent in it.
    void remove();
    /// To edit it.
    void openChart();
    /// The live chart in a run, and else the chart's own tab.
    void openAgent();

    void showMenu(GridCell cell, QPoint globalPoint);

signals:
    void fileWanted(const QString& path);
    void liveChartWanted();

private:
    QString askForChart();
    std::string selectedTemplateName() const;
    void offerTemplates(QMenu& menu, GridCell cell);
    QMenu* newMenu();

    WorldStage& m_stage;
    QWidget& m_window;
};

} // namespace statewick
