#pragma once

#include "editor/debugger/report_panel.h"
#include "editor/painting/overlays.h"

class QSplitter;
class QTreeWidget;

namespace statewick {

class ScenarioPane;
class TestRunner;

/// Lists the scenarios of a chart or a world with their results, and shows the chosen one beside them.
class TestsPanel : public ReportPanel {
    Q_OBJECT

public:
    TestsPanel(TestRunner& runner, bool isOfAWorld);

    TestRunner& runner() const { return m_runner; }
    ScenarioPane& pane() const { return *m_pane; }
    bool showsCoverage() const;
    /// What the canvas of a template should mark, or with "" that of the chart. Empty unless coverage shows.
    std::unordered_map<Id, DebugMarks::Reach> reachIn(const std::string& templateName) const;
    // For its tab.
    QString title() const;
    QIcon mark() const;

signals:
    /// The scenario that the pane shows should open in the debugger.
    void debuggingWanted();
    void coverageToggled();

private:
    TestsPanel(TestRunner& runner, bool isOfAWorld, QSplitter* page);
    void addDebugButtons();
    void refresh();
    void listScenarios();
    void markUnsaved();
    void showCurrent();
    QString summary() const;

    TestRunner& m_runner;
    QTreeWidget* m_list;
    QLabel* m_summary;
    ScenarioPane* m_pane;
    QToolButton* m_coverage = nullptr;
    /// The report that the list shows.
    std::shared_ptr<const void> m_listed;
};

} // namespace statewick
