#include "app/desktop/docks.h"

#include "app/desktop/panels_button.h"
#include "app/desktop/report_tabs.h"
#include "app/desktop/runnable_file.h"
#include "editor/widgets/text_field.h"

#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QStackedWidget>
#include <QStyle>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>

namespace statewick {
namespace {

constexpr int outlineWidth = 212;
constexpr int sidePanelWidth = 264;
/// A window that is narrower starts without the outline, to leave the canvas most of it.
constexpr int leastWidthForOutline = 960;
constexpr std::chrono::milliseconds waitToOpenReports(200);
/// Problems come and go with each keystroke, and the reports must not flap.
constexpr std::chrono::milliseconds waitToFoldReports(1000);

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
      m_reports(new QStackedWidget), m_tabs(new ReportTabs), m_panelsButton(new PanelsButton) {
    addReport(tr("Problems"), true);
    addReport(tr("Event log"), false);
    addReport(tr("Timeline"), false);
    addReport(tr("Transitions"), false);
    addReport(tr("Tuning"), false);
    addReport(tr("Tests"), true);
    addReport(tr("Verifier"), true);
    addReport(tr("Import losses"), true);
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

    m_wait.setSingleShot(true);
    connect(&m_wait, &QTimer::timeout, this, [this] { followContent(true); });
    connect(m_tabs, &ReportTabs::chosen, this, [this](int tab) {
        const auto report = static_cast<Panel>(tab);
        report == m_shownReport ? close(report) : open(report);
    });
    connect(m_panelsButton->button(), &QToolButton::clicked, this,
            [this] { m_isCanvasAlone ? toggleCanvasAlone() : open(Panel::Outline); });
}

QWidget* Docks::reportTabs() const {
    return m_tabs;
}

QWidget* Docks::panelsButton() const {
    return m_panelsButton;
}

void Docks::addReport(const QString& title, bool getsMarks) {
    const ReportPage& added = m_reportPages.emplace_back(ReportPage{new QStackedWidget, new QStackedWidget});
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(0);
    added.controls->setContentsMargins(4, 1, 0, 0);
    column->addWidget(added.controls, 0, Qt::AlignLeft);
    column->addWidget(added.panels, 1);
    m_reports->addWidget(page);
    m_tabs->addReport(title, getsMarks);
}

QDockWidget* Docks::addDock(Qt::DockWidgetArea area, const QString& title, QWidget* content) {
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(QString("dock%1").arg(area));
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    m_window.addDockWidget(area, dock);
    dock->hide();
    // Only arrange() shows and hides a dock.
    dock->installEventFilter(this);
    dock->toggleViewAction()->disconnect(dock);
    connect(dock->toggleViewAction(), &QAction::triggered, this,
            [this, dock](bool isOn) { isOn ? open(panelIn(dock)) : close(panelIn(dock)); });
    return dock;
}

bool Docks::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Close) {
        close(panelIn(watched));
    }
    return QObject::eventFilter(watched, event);
}

void Docks::add(OpenFile& file) {
    for (const auto& [kind, panel] : file.panels()) {
        stackOf(kind)->addWidget(panel.widget);
        if (panel.controls) {
            m_reportPages[tabOf(kind)].controls->addWidget(panel.controls);
        }
    }
}

void Docks::showPanelsOf(OpenFile& file) {
    const OpenFile::Panels panels = file.panels();
    auto* runnable = qobject_cast<RunnableFile*>(&file);
    PanelChoices::Situation now{runnable && runnable->runControl().isOn()};
    for (const auto& [kind, panel] : panels) {
        now.isIdle[kind] = panel.isIdle || (kind == Panel::Outline && m_outlineMakesWay);
        stackOf(kind)->setCurrentWidget(panel.widget);
        if (kind >= Panel::Outline) {
            (kind == Panel::Outline ? m_left : m_right)->setWindowTitle(panel.title);
            continue;
        }
        QStackedWidget* controls = m_reportPages[tabOf(kind)].controls;
        controls->setVisible(panel.controls != nullptr);
        if (panel.controls) {
            controls->setCurrentWidget(panel.controls);
        }
    }
    showReportTitles(panels);

    if (!m_file) {
        m_choices.setRoomForOutline(m_window.width() >= leastWidthForOutline);
    }
    const bool isAnotherFile = std::exchange(m_file, &file) != &file;
    const bool isAnotherMode = now.isRunning != m_choices.situation().isRunning;
    const bool showedOutline = m_choices.showsOutline();
    m_choices.setSituation(std::move(now));
    if (const std::optional<QByteArray> places = std::exchange(m_waitingPlaces, std::nullopt)) {
        placeDocks(*places);
    }
    if (isAnotherFile || isAnotherMode || showedOutline != m_choices.showsOutline()) {
        arrange(ViewHold::Nothing);
    } else {
        followContent(false);
    }
}

void Docks::showReportTitles(const OpenFile::Panels& panels) {
    const QSignalBlocker notAChoice(m_tabs);
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        m_tabs->setTabVisible(tab, panels.contains(static_cast<Panel>(tab)));
    }
    // Afterwards, since it is a new text that makes Qt lay the tabs out.
    for (const auto& [kind, panel] : panels) {
        if (kind < Panel::Outline) {
            m_tabs->setTabIcon(tabOf(kind), panel.icon);
            m_tabs->setTabText(tabOf(kind), panel.title);
        }
    }
}

void Docks::putAway() {
    m_file = nullptr;
    m_isCanvasAlone = false;
    arrange(ViewHold::Nothing);
}

QStackedWidget* Docks::stackOf(Panel panel) const {
    if (panel < Panel::Outline) {
        return m_reportPages[tabOf(panel)].panels;
    }
    return panel == Panel::Outline ? m_outlines : m_sidePanels;
}

Docks::Panel Docks::panelIn(const QObject* dock) const {
    if (dock == m_bottom) {
        return static_cast<Panel>(m_tabs->currentIndex());
    }
    return dock == m_left ? Panel::Outline : Panel::Side;
}

void Docks::open(Panel panel) {
    m_choices.open(panel);
    const bool wasAlone = std::exchange(m_isCanvasAlone, false);
    arrange(panel < Panel::Outline && !wasAlone ? ViewHold::Zoom : ViewHold::Nothing);
    for (QDockWidget* dock : {m_left, m_right, m_bottom}) {
        // The user may have stacked it with another.
        if (dock->isAncestorOf(stackOf(panel))) {
            dock->raise();
        }
    }
}

void Docks::close(Panel panel) {
    m_choices.close(panel);
    arrange(panel < Panel::Outline ? ViewHold::Zoom : ViewHold::Nothing);
}

void Docks::raise(Panel panel) {
    if (!m_choices.isIdle(panel)) {
        open(panel);
    }
}

void Docks::turnToEventLog() {
    m_choices.forgetReportOfRun();
    arrange(ViewHold::Zoom);
}

void Docks::focus(Panel panel) {
    open(panel);
    QWidget* control = firstControlIn(*stackOf(panel));
    // An empty report has no control, but its tab can take the focus.
    (control ? control : m_tabs)->setFocus(Qt::ShortcutFocusReason);
}

bool Docks::isInSidePanel(const QWidget& widget) const {
    return m_sidePanels->isAncestorOf(&widget);
}

QList<QAction*> Docks::toggles() const {
    return {m_left->toggleViewAction(), m_right->toggleViewAction(), m_bottom->toggleViewAction()};
}

void Docks::toggleCanvasAlone() {
    m_isCanvasAlone = !m_isCanvasAlone;
    arrange(ViewHold::Nothing);
}

std::optional<Docks::Panel> Docks::wantedReport() const {
    return m_file && !m_isCanvasAlone ? m_choices.report() : std::nullopt;
}

void Docks::followContent(bool hasWaited) {
    const std::optional<Panel> wanted = wantedReport();
    if (wanted == m_shownReport) {
        return m_wait.stop();
    }
    // The first check ends just after a file has opened, and the chart is fitted to the room that it leaves.
    const bool isOpening = wanted && !hasWaited && !m_wait.isActive() &&
                           m_file->document().undoStack().count() == 0 &&
                           QApplication::mouseButtons() == Qt::NoButton;
    if (isOpening) {
        arrange(ViewHold::Nothing);
    } else if ((wanted || hasWaited) && !wouldDisturb()) {
        arrange(ViewHold::Place);
    } else {
        m_wait.start(wanted ? waitToOpenReports : waitToFoldReports);
    }
}

bool Docks::wouldDisturb() const {
    if (QApplication::mouseButtons() != Qt::NoButton || QApplication::activePopupWidget()) {
        return true;
    }
    const std::optional<Panel> wanted = wantedReport();
    if (!wanted) {
        return m_bottom->rect().contains(m_bottom->mapFromGlobal(QCursor::pos()));
    }
    const QWidget& page = *m_file->page();
    const auto* typing = qobject_cast<TextField*>(QApplication::focusWidget());
    QRect covered = page.rect();
    covered.setTop(covered.bottom() - reportsHeight(false));
    return (typing && page.isAncestorOf(typing)) || covered.contains(page.mapFromGlobal(QCursor::pos())) ||
           covered.intersects(m_file->placeOfSelection());
}

int Docks::reportsHeight(bool isTall) const {
    const int usual = m_window.height() * (isTall ? 30 : 20) / 100;
    if (m_shownReport != Panel::Tuning) {
        return m_ownHeight.value_or(usual);
    }
    // Numbers are balanced against each other, so the table gets room for all of them if it can.
    const ReportPage& page = m_reportPages[tabOf(Panel::Tuning)];
    const int whole = page.controls->sizeHint().height() + page.panels->currentWidget()->sizeHint().height();
    return m_ownHeight.value_or(std::clamp(whole, usual, m_window.height() / 2));
}

std::optional<int> Docks::ownHeight() const {
    return m_shownReport && m_givenHeight > 0 && m_bottom->height() != m_givenHeight ? m_bottom->height()
                                                                                     : m_ownHeight;
}

void Docks::arrange(ViewHold hold) {
    const auto isWanted = [this](const QDockWidget* dock) {
        if (dock == m_bottom) {
            return wantedReport().has_value();
        }
        return m_file && !m_isCanvasAlone &&
               (dock == m_left ? m_choices.showsOutline() : m_choices.showsSidePanel());
    };
    // First, since a field that loses the focus may edit the document, which leads back here.
    for (const QDockWidget* dock : {m_left, m_right, m_bottom}) {
        if (m_file && !isWanted(dock) && dock->isAncestorOf(m_window.focusWidget())) {
            m_file->page()->setFocus();
        }
    }
    m_wait.stop();
    m_ownHeight = ownHeight();
    const std::optional<Panel> report = wantedReport();
    // A list that opens by itself is low. The user's first choice of a tab gives room for a table, and from
    // then on only the tuning table has another height.
    const std::optional<Panel> chosen = m_file ? m_choices.report() : std::nullopt;
    const bool isNew = std::exchange(m_chosenReport, chosen) != chosen;
    const bool isTall = isNew ? hold == ViewHold::Zoom || chosen != m_choices.usualReport() : m_isTall;
    const bool turnsTuning = (report == Panel::Tuning) != (m_shownReport == Panel::Tuning);
    const bool takesHeight = report && (!m_shownReport || isTall != m_isTall || turnsTuning);
    m_isTall = isTall;
    m_shownReport = report;
    m_tabs->setVisible(!m_file.isNull());
    m_tabs->showOpen(report ? std::optional(tabOf(*report)) : std::nullopt);
    m_reports->setCurrentIndex(m_tabs->currentIndex());
    rearrange(m_window, hold, [&] {
        for (QToolBar* bar : m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly)) {
            bar->setVisible(!m_isCanvasAlone);
        }
        for (QDockWidget* dock : {m_left, m_right, m_bottom}) {
            dock->setVisible(isWanted(dock));
        }
        if (takesHeight) {
            m_window.resizeDocks({m_bottom}, {reportsHeight(isTall)}, Qt::Vertical);
        }
    });
    m_givenHeight = m_window.isVisible() ? m_bottom->height() : 0;
    showPanelsButton();
    emit arranged();
}

void Docks::showPanelsButton() {
    const bool hasMadeWay = m_file && m_choices.situation().isIdle.contains(Panel::Outline) &&
                            m_left->isHidden() && m_choices.showsOutlineInDesign();
    const bool isLeft = m_window.dockWidgetArea(m_left) == Qt::LeftDockWidgetArea;
    const QString outline = hasMadeWay ? m_left->windowTitle() : QString();
    const int separator =
        m_window.style()->pixelMetric(QStyle::PM_DockWidgetSeparatorExtent, nullptr, &m_window);
    m_panelsButton->offer(m_isCanvasAlone ? tr("Show the panels") : outline,
                          hasMadeWay && isLeft && !m_outlineMakesWay ? m_left->width() + separator : 0);
}

QVariantMap Docks::arrangement() const {
    return {{"places", m_waitingPlaces ? *m_waitingPlaces : m_window.saveState()},
            {"choices", m_choices.stored()},
            {"reportsHeight", ownHeight().value_or(0)}};
}

void Docks::setArrangement(const QVariantMap& arrangement) {
    const int height = arrangement["reportsHeight"].toInt();
    m_choices.restore(arrangement["choices"].toList());
    m_ownHeight = height > 0 ? std::optional(height) : std::nullopt;
    m_shownReport.reset();
    m_chosenReport.reset();
    if (m_file) {
        placeDocks(arrangement["places"].toByteArray());
        arrange(ViewHold::Nothing);
    } else {
        m_waitingPlaces = arrangement["places"].toByteArray();
    }
}

void Docks::placeDocks(const QByteArray& places) {
    if (!m_window.restoreState(places)) {
        m_window.addDockWidget(Qt::LeftDockWidgetArea, m_left);
        m_window.addDockWidget(Qt::RightDockWidgetArea, m_right);
        m_window.addDockWidget(Qt::BottomDockWidgetArea, m_bottom);
        m_window.resizeDocks({m_left, m_right}, {outlineWidth, sidePanelWidth}, Qt::Horizontal);
    }
}

void Docks::reset() {
    m_isCanvasAlone = false;
    m_choices.setRoomForOutline(m_window.width() >= leastWidthForOutline);
    setArrangement({});
}

} // namespace statewick
