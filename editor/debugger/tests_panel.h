#pragma once

#include "editor/debugger/report_panel.h"

class QTreeWidget;

namespace statewick {

class TestRunner;

/// Lists a chart's scenarios with their first failures, and says how much of the chart they cover.
class TestsPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit TestsPanel(TestRunner& runner);

    bool showsCoverage() const;

signals:
    void scenarioOpened(const QString& path);
    void coverageToggled();

private:
    TestsPanel(TestRunner& runner, QWidget* page);
    void refresh();
    void listScenarios();
    void openCurrent();
    QString summary() const;

    TestRunner& m_runner;
    QTreeWidget* m_list;
    QLabel* m_summary;
    QToolButton* m_coverage;
    /// The report that the list shows.
    std::shared_ptr<const void> m_listed;
};

} // namespace statewick
