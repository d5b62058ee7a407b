#pragma once

#include "editor/debugger/report_panel.h"

class QSplitter;
class QTreeWidget;

namespace statewick {

class ScenarioPane;
class TestRunner;

/// Lists the scenarios of a chart or a world with their results, and shows the chosen one beside them.
class TestsPanel : public ReportPanel {
    Q_OBJECT

public:
    /// Only a chart's scenarios have coverage, and open in the debugger.
    TestsPanel(TestRunner& runner, bool isOfAWorld);

    TestRunner& runner() const { return m_runner; }
    ScenarioPane& pane() const { return *m_pane; }
    bool showsCoverage() const;
    // For its tab.
    QString title() const;
    QIcon mark() const;

signals:
    /// The scenario that the pane shows should open in the debugger.
    void debuggingWanted();
    void coverageToggled();

private:
    TestsPanel(TestRunner& runner, bool isOfAWorld, QSplitter* page);
    void addChartButtons();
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
