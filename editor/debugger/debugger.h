#pragma once

#include "core/balance/opened_run.h"
#include "core/chart/place.h"

#include <QObject>

class QMenu;
class QWidget;

namespace statewick {

class Canvas;
class ChartDocument;
class EventKeys;
class LiveCheck;
class LogPanel;
class ReportPanel;
class RunBanner;
class RunCanvas;
class RunOrEdit;
class Simulator;
class StandInChoice;
class TestRunner;
class TestsPanel;

/// Ties one chart's simulator and tests to its document, its canvas and their panels.
class Debugger : public QObject {
    Q_OBJECT

public:
    /// The side panel takes ownership of `inspector`.
    Debugger(ChartDocument& document, LiveCheck& check, Canvas& canvas, QWidget* inspector);
    ~Debugger() override;

    Simulator& simulator() const { return *m_simulator; }
    ChartDocument& document() const { return m_document; }
    LiveCheck& check() const { return m_check; }
    Canvas& canvas() const { return m_canvas; }
    StandInChoice& standInChoice() const { return *m_standInChoice; }
    TestRunner& tests() const { return *m_tests; }

    // The window shows these, but they live and die with this.
    /// The inspector; or while simulating, that or the simulator's controls.
    RunOrEdit& sidePanel() const { return *m_sidePanel; }
    QWidget* banner() const;
    LogPanel* logPanel() const { return m_logPanel; }
    ReportPanel* timelinePanel() const { return m_timelinePanel; }
    TestsPanel* testsPanel() const { return m_testsPanel; }

    /// Opens a scenario in the simulator: at its end if `remark` is given, else at its first failure or row.
    void replay(const std::string& scenario, const QString& remark = {});

    /// Shows a run of a balance. `swept` are the values that its sweep gave the chart.
    void showRun(OpenedRun run, Json::Object swept);

    /// Plays again only as much of the run as its first fault needs, or else its states and variables at the
    /// cursor.
    void shortenRun();

    // These act on the selection.
    bool canToggleBreakpoint() const;
    void toggleBreakpoint();
    bool canStartHere() const;
    void startHere();

signals:
    /// The side panel has been locked or unlocked.
    void modeChanged();
    /// A scenario or a plan has been played, so the event log should be shown.
    void logWanted();
    void placeWanted(const statewick::Place& place);

private:
    void buildSidePanel(QWidget* inspector);
    void buildTimelinePanel();
    void connectReports();
    void showMode();
    void showCoverage();
    void addToRunMenu(QMenu& menu);
    void followCheck();
    void debugShownScenario();

    ChartDocument& m_document;
    LiveCheck& m_check;
    Canvas& m_canvas;
    std::unique_ptr<Simulator> m_simulator;
    std::unique_ptr<StandInChoice> m_standInChoice;
    /// They hold until the simulator stops.
    Json::Object m_swept;
    std::unique_ptr<EventKeys> m_keys;
    std::unique_ptr<TestRunner> m_tests;
    std::unique_ptr<RunCanvas> m_runCanvas;

    RunOrEdit* m_sidePanel = nullptr;
    LogPanel* m_logPanel;
    ReportPanel* m_timelinePanel = nullptr;
    TestsPanel* m_testsPanel;
    RunBanner* m_banner;
};

} // namespace statewick
