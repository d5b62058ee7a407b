#pragma once

#include "editor/debugger/event_keys.h"
#include "editor/debugger/test_runner.h"
#include "editor/world/world_page.h"

namespace statewick {

class LogModel;
class LogPanel;
class ReportPanel;
class RunBanner;
class RunOrEdit;
class TestsPanel;
class WorldInspector;

/// The panels of a world's run, its tests and its inspector.
class WorldDebugger : public QObject {
    Q_OBJECT

public:
    WorldDebugger(WorldStage& stage, WorldPage& page);
    ~WorldDebugger() override;

    // The window shows these, but they live and die with this.
    RunOrEdit& sidePanel() const { return *m_sidePanel; }
    WorldInspector& inspector() const { return *m_inspector; }
    QWidget* banner() const;
    LogPanel* logPanel() const { return m_logPanel; }
    ReportPanel* conversationsPanel() const { return m_conversationsPanel; }
    TestsPanel* testsPanel() const { return m_testsPanel; }

    /// Opens a scenario in the simulator, at its first failure or row.
    void replay(const std::string& scenario);
    void showRun(std::unique_ptr<WorldSession> session, const QString& remark = {});

signals:
    /// A run has been played, so the event log should be shown.
    void logWanted();

private:
    void connectTests();
    void connectLog();
    void buildConversations();
    /// A switch for the rows of the selected agent alone.
    void addAgentFilter(ReportPanel& panel, LogModel& rows);

    WorldStage& m_stage;
    WorldPage& m_page;
    EventKeys m_keys;
    TestRunner m_tests;
    WorldInspector* m_inspector;
    RunOrEdit* m_sidePanel;
    LogPanel* m_logPanel;
    ReportPanel* m_conversationsPanel = nullptr;
    TestsPanel* m_testsPanel;
    RunBanner* m_banner;
};

} // namespace statewick
