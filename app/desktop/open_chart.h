#pragma once

#include "app/desktop/runnable_file.h"
#include "editor/debugger/debugger.h"
#include "editor/document/live_check.h"
#include "editor/document/opening.h"

namespace statewick {

class Canvas;
class ChartVerifying;
class Inspector;
class LossesPanel;
class OutlinePanel;
class ProblemsPanel;
class TransitionsPanel;
class TuningPanel;

/// One open chart: its document, its check and its debugger, and the widgets that show them.
class OpenChart : public RunnableFile {
    Q_OBJECT

public:
    explicit OpenChart(OpenedChart opened);
    ~OpenChart() override;

    ChartDocument& document() override { return m_document; }
    LiveCheck& check() { return m_check; }
    Debugger& debugger() const { return *m_debugger; }
    Simulator& simulator() const { return m_debugger->simulator(); }
    ChartVerifying& verifying() const { return *m_verifying; }
    Canvas* canvas() const { return m_canvas; }

    /// Checks the chart now and returns the result, or else a sentence on why it cannot run.
    Result<LiveCheck::Outcome, QString> compileForUse();
    /// Selects it, and brings it into view.
    void show(const Element& element);

    QWidget* page() const override;
    RunOrEdit& sidePanel() const override { return m_debugger->sidePanel(); }
    QWidget* banner() const override { return m_debugger->banner(); }
    LogPanel* logPanel() const override { return m_debugger->logPanel(); }
    TestsPanel* testsPanel() const override { return m_debugger->testsPanel(); }
    Panels panels() override;

    void recheckOtherFiles() override;
    void offerCharts(const OpenChartFiles& open) override;
    void followTheme() override { m_check.recheck(); }

    void finishTyping() override;
    QRect placeOfSelection() const override;
    bool canRenameSelection() const override { return canDeleteSelection(); }
    void renameSelection() override;
    bool canDuplicateSelection() const override;
    void duplicateSelection() override;
    bool canDeleteSelection() const override { return !m_document.selection().empty() && !isLocked(); }
    void deleteSelection() override;
    void zoomBy(double factor) override;
    void fitAll() override;

    RunControl& runControl() override;
    std::optional<QString> startSimulating() override;
    bool canToggleBreakpoint() const override { return m_debugger->canToggleBreakpoint(); }
    void toggleBreakpoint() override { m_debugger->toggleBreakpoint(); }
    Result<std::string> recordScenario() override;

private:
    void edit(const Place& place);
    void showProblem(const Problem& problem);
    void openProblem(const Problem& problem);

    ChartDocument m_document;
    LiveCheck m_check;

    Canvas* m_canvas;
    OutlinePanel* m_outline;
    Inspector* m_inspector;
    ProblemsPanel* m_problems;
    TransitionsPanel* m_transitions;
    TuningPanel* m_tuning;
    std::unique_ptr<Debugger> m_debugger;
    /// Null unless importing lost something.
    LossesPanel* m_losses = nullptr;
    std::unique_ptr<ChartVerifying> m_verifying;
};

} // namespace statewick
