#pragma once

#include "editor/debugger/run_canvas.h"
#include "editor/document/chart_document.h"
#include "editor/world/world_commands.h"

#include <QStackedWidget>

class QLabel;

namespace statewick {

/// The chart of the agent in focus, lit as it runs. It is played here, and edited in a tab of its own.
class AgentChart : public QStackedWidget {
    Q_OBJECT

public:
    AgentChart(WorldStage& stage, WorldCommands& commands);
    ~AgentChart() override;

    /// Each is null while there is no chart to show.
    ChartDocument* document() const;
    Canvas* canvas() const;
    RunCanvas* runCanvas() const;
    /// Empty while there is no chart to show.
    std::string templateName() const;

    /// Has it show the chart of whatever is selected while the world does not run.
    void setShownWithoutARun(bool isShown);

signals:
    /// document(), canvas() and runCanvas() have been replaced. The old ones are valid during this signal.
    void chartChanged();
    void selectionChanged();

private:
    struct Shown;

    std::string wantedTemplate() const;
    void follow();
    void replace(std::unique_ptr<Shown> next, const QString& inItsPlace = {});

    WorldStage& m_stage;
    WorldCommands& m_commands;
    QLabel* m_message;
    std::unique_ptr<Shown> m_shown;
    std::vector<std::unique_ptr<Shown>> m_leaving;
    bool m_isReading = false;
    bool m_isShownWithoutARun = false;
};

} // namespace statewick
