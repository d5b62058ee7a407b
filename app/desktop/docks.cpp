#include "app/desktop/docks.h"

#include "app/desktop/report_tabs.h"
#include "editor/debugger/log_panel.h"
#include "editor/debugger/simulator.h"
#include "editor/debugger/test_runner.h"
#include "editor/debugger/tests_panel.h"
#include "editor/panels/problem_display.h"
#include "editor/table/transitions_panel.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QTabBar>

#include <algorithm>

namespace statewick {
namespace {

constexpr int outlineWidth = 212;
constexpr int sidePanelWidth = 264;
constexpr int reportsHeight = 160;
constexpr int logHeight = 190;
constexpr int tableHeight = 250;
/// A window that is narrower starts without the outline, to leave the canvas most of it.
constexpr int leastWidthForOutline = 960;

/// The first one that the Tab key would reach, or null.
QWidget* firstControlIn(QWidget& panel) {
    for (QWidget* next = panel.nextInFocusChain(); next != &panel; next = next->nextInFocusChain()) {
        const bool takesKeys = (next->focusPolicy() & Qt::TabFocus) != 0;
        if (takesKeys && panel.isAncestorOf(next) && next->isVisible() && next->isEnabled()) {
            return next;
        }
    }
    return nullptr;
}

int tabOf(Docks::Panel panel) {
    return static_cast<int>(panel);
}

/// Each panel with its controls, in the order of the tabs.
std::vector<std::pair<QWidget*, QWidget*>> reportsOf(const OpenChart& chart) {
    const auto withControls = [](auto* panel) {
        return std::pair<QWidget*, QWidget*>(panel, panel->controls());
    };
    const Debugger& debugger = chart.debugger();
    return {{chart.problems(), nullptr},
            withControls(debugger.logPanel()),
            withControls(debugger.timelinePanel()),
            withControls(chart.transitions()),
            withControls(debugger.testsPanel())};
}

} // namespace

Docks::Docks(QMainWindow& window)
    : m_window(window), m_outlines(new QStackedWidget), m_sidePanels(new QStackedWidget),
      m_reports(new ReportTabs) {
    m_reports->addReport(tr("Problems"), 0);
    m_reports->addReport(tr("Event log"), logHeight);
    m_reports->addReport(tr("Timeline"), tableHeight);
    m_reports->addReport(tr("Transitions"), tableHeight);
    m_reports->addReport(tr("Tests"), 0);
    connect(m_reports, &QTabWidget::currentChanged, this, &Docks::followReportTab);
    m_left = addDock(Qt::LeftDockWidgetArea, tr("Outline"), m_outlines);
    m_right = addDock(Qt::RightDockWidgetArea, tr("Inspector"), m_sidePanels);
    m_bottom = addDock(Qt::BottomDockWidgetArea, tr("Problems, Event Log and Other Reports"), m_reports);
    // Its tabs are title enough, and the canvas needs the height.
    m_bottom->setTitleBarWidget(new QWidget);
    // What they hold must never make the window bigger than a small screen.
    m_outlines->setMinimumSize(140, 60);
    m_sidePanels->setMinimumSize(240, 60);
    m_reports->setMinimumSize(200, 64);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

QDockWidget* Docks::addDock(Qt::DockWidgetArea area, const QString& title, QWidget* content) {
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(QString("dock%1").arg(area));
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    m_window.addDockWidget(area, dock);
    dock->hide();
    return dock;
}

void Docks::add(const OpenChart& chart) {
    m_outlines->addWidget(chart.outline());
    m_sidePanels->addWidget(chart.debugger().sidePanel());
    int tab = 0;
    for (const auto& [panel, controls] : reportsOf(chart)) {
        m_reports->addPanel(tab++, panel, controls);
    }
}

void Docks::showPanelsOf(OpenChart& chart) {
    m_outlines->setCurrentWidget(chart.outline());
    m_sidePanels->setCurrentWidget(chart.debugger().sidePanel());
    showCounts(chart);
    int tab = 0;
    for (const auto& [panel, controls] : reportsOf(chart)) {
        m_reports->showPanel(tab++, panel, controls);
    }
    m_right->setWindowTitle(chart.simulator().isOn() ? tr("Simulator") : tr("Inspector"));
}

void Docks::showCounts(OpenChart& chart) {
    const std::vector<Problem>& problems = chart.check().latest().problems;
    m_reports->setTabText(tabOf(Panel::Problems),
                          problems.empty() ? tr("Problems") : tr("Problems (%1)").arg(problems.size()));
    m_reports->setTabIcon(tabOf(Panel::Problems), problems.empty()
                                                      ? icon("ok", theme().success)
                                                      : severityIcon(problems.front().severity()));
    const TestRunner& tests = chart.debugger().tests();
    const int failed = tests.failedCount();
    const QIcon verdict = failed == 0 ? icon("ok", theme().success) : icon("error", theme().error);
    m_reports->setTabText(tabOf(Panel::Tests), failed == 0 ? tr("Tests") : tr("Tests (%1)").arg(failed));
    m_reports->setTabIcon(tabOf(Panel::Tests), tests.latest() && !tests.isHeldUp() ? verdict : QIcon());
}

QStackedWidget* Docks::stackOf(Panel panel) const {
    if (panel < Panel::Outline) {
        return m_reports->report(tabOf(panel)).panels;
    }
    return panel == Panel::Outline ? m_outlines : m_sidePanels;
}

void Docks::raise(Panel panel) {
    QStackedWidget* stack = stackOf(panel);
    for (QDockWidget* dock : {m_left, m_right, m_bottom}) {
        if (dock->isAncestorOf(stack)) {
            dock->show();
            dock->raise();
        }
    }
    if (panel < Panel::Outline) {
        m_reports->setCurrentIndex(tabOf(panel));
    }
}

void Docks::raiseProblems() {
    raise(Panel::Problems);
}

void Docks::raiseEventLog() {
    raise(Panel::Side);
    raise(Panel::EventLog);
}

void Docks::focus(Panel panel) {
    raise(panel);
    QWidget* control = firstControlIn(*stackOf(panel));
    // An empty report has no control, but its tab can take the focus.
    (control ? control : m_reports->tabBar())->setFocus(Qt::ShortcutFocusReason);
}

void Docks::followReportTab() {
    // A height that the user has changed since is their own.
    const auto borrowed = std::exchange(m_borrowedHeight, std::nullopt);
    const int own = borrowed && borrowed->second == m_bottom->height() ? borrowed->first : m_bottom->height();
    const int wanted =
        std::min(m_reports->report(m_reports->currentIndex()).wantedHeight, m_window.height() * 2 / 5);
    if (wanted > own) {
        m_borrowedHeight = {own, wanted};
    }
    if (std::max(own, wanted) != m_bottom->height()) {
        m_window.resizeDocks({m_bottom}, {std::max(own, wanted)}, Qt::Vertical);
    }
}

QList<QAction*> Docks::toggles() const {
    return {m_left->toggleViewAction(), m_right->toggleViewAction(), m_bottom->toggleViewAction()};
}

void Docks::putAway() {
    // The height that a tab borrowed is not to be remembered.
    m_reports->setCurrentIndex(tabOf(Panel::Problems));
    m_waitingArrangement = arrangement();
    for (QDockWidget* dock : {m_left, m_right, m_bottom}) {
        dock->hide();
    }
}

void Docks::bringBack() {
    if (const std::optional<QByteArray> waiting = std::exchange(m_waitingArrangement, std::nullopt)) {
        setArrangement(*waiting);
    }
}

QByteArray Docks::arrangement() const {
    return m_waitingArrangement ? *m_waitingArrangement : m_window.saveState();
}

void Docks::setArrangement(const QByteArray& arrangement) {
    if (m_waitingArrangement) {
        m_waitingArrangement = arrangement;
    } else if (!m_window.restoreState(arrangement)) {
        reset();
    }
}

void Docks::reset() {
    m_reports->setCurrentIndex(tabOf(Panel::Problems));
    m_window.addDockWidget(Qt::LeftDockWidgetArea, m_left);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_right);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_bottom);
    m_left->setVisible(m_window.width() >= leastWidthForOutline);
    m_right->show();
    m_bottom->show();
    m_window.resizeDocks({m_left, m_right}, {outlineWidth, sidePanelWidth}, Qt::Horizontal);
    m_window.resizeDocks({m_bottom}, {std::min(reportsHeight, m_window.height() * 2 / 9)}, Qt::Vertical);
}

} // namespace statewick
