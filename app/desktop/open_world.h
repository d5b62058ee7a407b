#pragma once

#include "app/desktop/runnable_file.h"
#include "editor/world/world_debugger.h"

namespace statewick {

class ProblemList;
class TemplateList;

/// One open world, and the widgets that show it.
class OpenWorld : public RunnableFile {
    Q_OBJECT

public:
    explicit OpenWorld(WorldFile file);
    ~OpenWorld() override;

    WorldDocument& document() override { return m_stage.document; }
    WorldStage& stage() { return m_stage; }
    WorldDebugger& debugger() const { return *m_debugger; }

    WorldPage* page() const override { return m_page; }
    RunOrEdit& sidePanel() const override { return m_debugger->sidePanel(); }
    QWidget* banner() const override { return m_debugger->banner(); }
    LogPanel* logPanel() const override { return m_debugger->logPanel(); }
    TestsPanel* testsPanel() const override { return m_debugger->testsPanel(); }
    Panels panels() override;

    void recheckOtherFiles() override { testsPanel()->runner().run(); }
    void offerCharts(const OpenChartFiles& open) override { m_stage.check.offerCharts(open); }
    void followTheme() override { showProblems(); }

    bool canRenameSelection() const override { return canDeleteSelection() && !isLocked(); }
    void renameSelection() override;
    bool canDuplicateSelection() const override { return m_page->commands().canDuplicate(); }
    void duplicateSelection() override { m_page->commands().duplicate(); }
    bool canDeleteSelection() const override { return m_page->commands().canRemove(); }
    void deleteSelection() override { m_page->commands().remove(); }
    void zoomBy(double factor) override { m_page->zoomBy(factor); }
    void fitAll() override { m_page->fitAll(); }

    RunControl& runControl() override { return m_stage.simulator; }
    std::optional<QString> startSimulating() override;
    bool canToggleBreakpoint() const override;
    void toggleBreakpoint() override;
    Result<std::string> recordScenario() override;

private:
    void showProblems();
    /// Selects the template or the agents that it is about. Returns whether it is about any.
    bool select(const Problem& problem);

    WorldStage m_stage;
    WorldPage* m_page;
    TemplateList* m_templates;
    ProblemList* m_problems;
    std::unique_ptr<WorldDebugger> m_debugger;
};

} // namespace statewick
