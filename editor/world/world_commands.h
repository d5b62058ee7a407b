#pragma once

#include "editor/world/world_stage.h"

class QMenu;
class QWidget;

namespace statewick {

/// The edits of a world that its grid, table, inspector and menus share, with their dialogs.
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
    /// Adds an agent of the selected template, or of the only one. Else a menu asks which.
    void addAgentAt(GridCell cell, QPoint globalPoint);
    void spawn(const std::string& templateName, const std::string& variant = {});

    // These act on the selection.
    /// Why the agent cannot be moved; empty if it can.
    QString obstacleToMoving() const;
    void moveTo(GridCell cell);
    bool canDuplicate() const;
    void duplicate();
    bool canRemove() const;
    /// Deletes the selected agent or template. While a run is played, it destroys the agent in the run.
    void remove();
    /// Opens the selected template's or agent's chart in a tab of its own.
    void openChart();
    /// Shows the selected agent's live chart in a run, and else does as openChart().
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
