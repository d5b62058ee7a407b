#include "app/desktop/docks.h"

#include "editor/panels/problem_display.h"
#include "editor/table/transitions_panel.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QEvent>
#include <QMainWindow>
#include <QTabBar>
#include <QTabWidget>

#include <algorithm>

namespace statewick {
namespace {

constexpr int outlineWidth = 212;
constexpr int sidePanelWidth = 264;
constexpr int reportsHeight = 160;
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

} // namespace

Docks::Docks(QMainWindow& window) : m_window(window), m_reports(new QTabWidget) {
    m_reports->addTab(m_problems, tr("Problems"));
    m_reports->addTab(m_eventLogs, tr("Event log"));
    auto* tableColumn = new QVBoxLayout(m_tablePage);
    tableColumn->setContentsMargins({});
    tableColumn->setSpacing(0);
    tableColumn->addWidget(m_transitionControls, 0, Qt::AlignLeft);
    tableColumn->addWidget(m_transitions, 1);
    m_reports->addTab(m_tablePage, tr("Transitions"));
    m_reports->tabBar()->setAccessibleName(tr("Reports"));
    m_reports->installEventFilter(this);
    connect(m_reports, &QTabWidget::currentChanged, this, &Docks::followReportTab);
    m_left = addDock(Qt::LeftDockWidgetArea, tr("Outline"), m_outlines);
    m_right = addDock(Qt::RightDockWidgetArea, tr("Inspector"), m_sidePanels);
    m_bottom = addDock(Qt::BottomDockWidgetArea, tr("Problems, Event Log and Transitions"), m_reports);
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
    m_sidePanels->addWidget(chart.sidePanel());
    m_problems->addWidget(chart.problems());
    m_eventLogs->addWidget(chart.eventLog());
    m_transitions->addWidget(chart.transitions());
    m_transitionControls->addWidget(chart.transitions()->controls());
}

void Docks::showPanelsOf(OpenChart& chart) {
    m_outlines->setCurrentWidget(chart.outline());
    m_sidePanels->setCurrentWidget(chart.sidePanel());
    m_problems->setCurrentWidget(chart.problems());
    m_eventLogs->setCurrentWidget(chart.eventLog());
    m_transitions->setCurrentWidget(chart.transitions());
    m_transitionControls->setCurrentWidget(chart.transitions()->controls());
    m_right->setWindowTitle(chart.simulator().isOn() ? tr("Simulator") : tr("Inspector"));

    const std::vector<Problem>& problems = chart.check().latest().problems;
    const int tab = m_reports->indexOf(m_problems);
    m_reports->setTabText(tab, problems.empty() ? tr("Problems") : tr("Problems (%1)").arg(problems.size()));
    m_reports->setTabIcon(tab, problems.empty() ? icon("ok", theme().success)
                                                : severityIcon(problems.front().severity()));
}

QStackedWidget* Docks::stackOf(Panel panel) const {
    switch (panel) {
    case Panel::Outline:
        return m_outlines;
    case Panel::Side:
        return m_sidePanels;
    case Panel::Problems:
        return m_problems;
    case Panel::EventLog:
        return m_eventLogs;
    case Panel::Transitions:
        break;
    }
    return m_transitions;
}

void Docks::raise(Panel panel) {
    QStackedWidget* stack = stackOf(panel);
    for (QDockWidget* dock : {m_left, m_right, m_bottom}) {
        if (dock->isAncestorOf(stack)) {
            dock->show();
            dock->raise();
        }
    }
    if (m_reports->isAncestorOf(stack)) {
        m_reports->setCurrentWidget(stack == m_transitions ? m_tablePage : stack);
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
    placeTableControls();
    const int wanted = std::min(tableHeight, m_window.height() * 2 / 5);
    if (m_reports->currentWidget() == m_tablePage && m_bottom->height() < wanted) {
        m_heightWithoutTable = m_bottom->height();
        m_window.resizeDocks({m_bottom}, {wanted}, Qt::Vertical);
    } else if (const std::optional<int> height = std::exchange(m_heightWithoutTable, std::nullopt);
               height && m_bottom->height() == wanted) {
        m_window.resizeDocks({m_bottom}, {*height}, Qt::Vertical);
    }
}

/// Beside the tabs they take no height from the table. Where there is no room for that, they go above it.
void Docks::placeTableControls() {
    const int room = m_reports->width() - m_reports->tabBar()->sizeHint().width();
    const bool goBesideTabs =
        m_reports->currentWidget() == m_tablePage && m_transitionControls->sizeHint().width() <= room;
    if (goBesideTabs == (m_reports->cornerWidget() != nullptr)) {
        return;
    }
    m_reports->setCornerWidget(goBesideTabs ? m_transitionControls : nullptr);
    if (!goBesideTabs) {
        static_cast<QBoxLayout*>(m_tablePage->layout())
            ->insertWidget(0, m_transitionControls, 0, Qt::AlignLeft);
    }
    m_transitionControls->show();
}

bool Docks::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        placeTableControls();
    }
    return QObject::eventFilter(watched, event);
}

QList<QAction*> Docks::toggles() const {
    return {m_left->toggleViewAction(), m_right->toggleViewAction(), m_bottom->toggleViewAction()};
}

void Docks::putAway() {
    // The height that the table borrowed is not to be remembered.
    m_reports->setCurrentWidget(m_problems);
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
    m_reports->setCurrentWidget(m_problems);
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
