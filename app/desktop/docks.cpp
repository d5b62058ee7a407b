#include "app/desktop/docks.h"

#include "editor/panels/problem_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QTabWidget>

namespace statewick {

Docks::Docks(QMainWindow& window) : m_reports(new QTabWidget) {
    m_reports->addTab(m_problems, tr("Problems"));
    m_reports->addTab(m_eventLogs, tr("Event log"));
    m_left = addDock(window, Qt::LeftDockWidgetArea, tr("Outline"), m_outlines);
    m_right = addDock(window, Qt::RightDockWidgetArea, tr("Inspector"), m_sidePanels);
    m_bottom = addDock(window, Qt::BottomDockWidgetArea, tr("Problems and Event Log"), m_reports);
    // Its tabs are title enough, and the canvas needs the height.
    m_bottom->setTitleBarWidget(new QWidget);
    m_sidePanels->setMinimumWidth(240);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.resizeDocks({m_left, m_right}, {212, 264}, Qt::Horizontal);
    window.resizeDocks({m_bottom}, {160}, Qt::Vertical);
}

QDockWidget* Docks::addDock(QMainWindow& window, Qt::DockWidgetArea area, const QString& title,
                            QWidget* content) {
    auto* dock = new QDockWidget(title, &window);
    dock->setObjectName(QString("dock%1").arg(area));
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    window.addDockWidget(area, dock);
    return dock;
}

void Docks::add(const OpenChart& chart) {
    m_outlines->addWidget(chart.outline());
    m_sidePanels->addWidget(chart.sidePanel());
    m_problems->addWidget(chart.problems());
    m_eventLogs->addWidget(chart.eventLog());
}

void Docks::showPanelsOf(OpenChart& chart) {
    m_outlines->setCurrentWidget(chart.outline());
    m_sidePanels->setCurrentWidget(chart.sidePanel());
    m_problems->setCurrentWidget(chart.problems());
    m_eventLogs->setCurrentWidget(chart.eventLog());
    m_right->setWindowTitle(chart.simulator().isOn() ? tr("Simulator") : tr("Inspector"));

    const std::vector<Problem>& problems = chart.check().latest().problems;
    const int tab = m_reports->indexOf(m_problems);
    m_reports->setTabText(tab, problems.empty() ? tr("Problems") : tr("Problems (%1)").arg(problems.size()));
    m_reports->setTabIcon(tab, problems.empty() ? icon("ok", theme().success)
                                                : severityIcon(problems.front().severity()));
}

void Docks::raiseProblems() {
    m_bottom->show();
    m_reports->setCurrentWidget(m_problems);
}

void Docks::raiseEventLog() {
    m_right->show();
    m_bottom->show();
    m_reports->setCurrentWidget(m_eventLogs);
}

QList<QAction*> Docks::toggles() const {
    return {m_left->toggleViewAction(), m_right->toggleViewAction(), m_bottom->toggleViewAction()};
}

} // namespace statewick
