#include "app/desktop/docks.h"

#include "app/desktop/report_tabs.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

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

/// The first one that the Tab key would reach, or null. A field comes before a tool button, which a typed
/// space would press.
QWidget* firstControlIn(QWidget& panel) {
    QWidget* firstButton = nullptr;
    for (QWidget* next = panel.nextInFocusChain(); next != &panel; next = next->nextInFocusChain()) {
        const bool takesKeys = (next->focusPolicy() & Qt::TabFocus) != 0;
        if (!takesKeys || !panel.isAncestorOf(next) || !next->isVisible() || !next->isEnabled()) {
            continue;
        }
        if (!qobject_cast<QToolButton*>(next)) {
            return next;
        }
        firstButton = firstButton ? firstButton : next;
    }
    return firstButton;
}

int tabOf(Docks::Panel panel) {
    return static_cast<int>(panel);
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
    m_reports->addReport(tr("Verifier"), tableHeight);
    m_reports->addReport(tr("Import losses"), 0);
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

void Docks::add(OpenFile& file) {
    for (const auto& [kind, panel] : file.panels()) {
        if (kind < Panel::Outline) {
            m_reports->addPanel(tabOf(kind), panel.widget, panel.controls);
        } else {
            stackOf(kind)->addWidget(panel.widget);
        }
    }
}

void Docks::showPanelsOf(OpenFile& file) {
    const OpenFile::Panels panels = file.panels();
    for (const auto& [kind, panel] : panels) {
        if (kind < Panel::Outline) {
            m_reports->showPanel(tabOf(kind), panel.widget, panel.controls);
            m_reports->setTabText(tabOf(kind), panel.title);
            m_reports->setTabIcon(tabOf(kind), panel.icon);
        } else {
            stackOf(kind)->setCurrentWidget(panel.widget);
            (kind == Panel::Outline ? m_left : m_right)->setWindowTitle(panel.title);
        }
    }
    if (!panels.contains(static_cast<Panel>(m_reports->currentIndex()))) {
        m_reports->setCurrentIndex(tabOf(Panel::Problems));
    }
    for (int tab = 0; tab < m_reports->count(); ++tab) {
        m_reports->setTabVisible(tab, panels.contains(static_cast<Panel>(tab)));
    }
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

bool Docks::isInSidePanel(const QWidget& widget) const {
    return m_sidePanels->isAncestorOf(&widget);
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
