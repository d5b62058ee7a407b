#include "app/desktop/main_window.h"

#include "app/desktop/menus.h"
#include "app/desktop/preferences.h"
#include "app/desktop/start_page.h"
#include "app/desktop/tool_bar.h"
#include "core/chart/state_edits.h"
#include "core/files/read_file.h"
#include "editor/canvas/canvas.h"
#include "editor/debugger/log_panel.h"
#include "editor/debugger/simulator.h"
#include "editor/debugger/test_runner.h"
#include "editor/document/opening.h"
#include "editor/document/qt_strings.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QPointer>
#include <QStatusBar>
#include <QTabBar>
#include <QTabWidget>
#include <QToolTip>

#include <algorithm>

namespace statewick {

MainWindow::MainWindow()
    : m_pages(new QStackedWidget), m_startPage(new StartPage), m_tabs(new QTabWidget), m_docks(*this),
      m_files(*this) {
    setWindowIcon(icon("app"));
    resize(1366, 768);
    setAcceptDrops(true);
    m_tabs->setDocumentMode(true);
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    m_tabs->tabBar()->setAccessibleName(tr("Open charts"));
    // Beside the tabs, a debugger's banner covers nothing of its chart.
    auto* banners = new QHBoxLayout(new QWidget(m_tabs));
    banners->setContentsMargins(0, 0, 6, 3);
    banners->parentWidget()->setAutoFillBackground(true);
    m_tabs->setCornerWidget(banners->parentWidget());
    m_pages->addWidget(m_startPage);
    m_pages->addWidget(m_tabs);
    // Else the start page would ask for its room even while it is hidden.
    m_pages->setMinimumSize(200, 120);
    setCentralWidget(m_pages);
    statusBar()->setSizeGripEnabled(false);
    addMenus(*this);
    addMainToolBar(*this);

    connect(m_startPage, &StartPage::newChartWanted, this, &MainWindow::newChart);
    connect(m_startPage, &StartPage::fileDialogWanted, this, &MainWindow::askAndOpen);
    connect(m_startPage, &StartPage::fileWanted, this, &MainWindow::openFile);
    connect(&m_files, &FileCommands::done, this, &MainWindow::tell);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int tab) {
        if (OpenChart* chart = chartAt(tab)) {
            // A chart that it uses may have been saved in the meantime.
            chart->recheckOtherFiles();
            refresh();
        }
    });
    connect(m_tabs, &QTabWidget::tabCloseRequested, this, [this](int tab) {
        m_tabs->setCurrentIndex(tab);
        closeCurrent();
    });
    refresh();
}

MainWindow::~MainWindow() {
    m_tabs->disconnect(this);
    while (!m_charts.empty()) {
        removeChart(*m_charts.back());
    }
}

void MainWindow::newChart() {
    addChart(ChartFile{statewick::newChart({})}, false);
}

void MainWindow::askAndOpen() {
    for (const QString& path : m_files.askWhatToOpen()) {
        openFile(path);
    }
}

void MainWindow::openFile(const QString& path) {
    const std::string canonical = canonicalPath(path.toStdString());
    for (const std::unique_ptr<OpenChart>& chart : m_charts) {
        if (!chart->document().path().empty() && canonicalPath(chart->document().path()) == canonical) {
            return m_tabs->setCurrentWidget(chart->canvas());
        }
    }
    const QString absolute = QFileInfo(path).absoluteFilePath();
    std::optional<Result<DraftedFile>> file = readForEditing(*this, absolute.toStdString());
    if (!file) {
        return;
    }
    if (!*file) {
        return m_files.showError(tr("Cannot open"), file->error());
    }
    noteRecentFile(absolute);
    openChart(std::move(**file));
}

void MainWindow::openChart(DraftedFile opened) {
    OpenChart* previous = chartAt(m_tabs->currentIndex());
    const bool isUntouched =
        previous && previous->document().path().empty() && previous->document().undoStack().count() == 0;
    const QString folder = QFileInfo(toQString(opened.file.path)).canonicalPath();
    addChart(std::move(opened),
             !folder.isEmpty() && folder == QFileInfo(examplesFolder()).canonicalFilePath());
    if (isUntouched) {
        removeChart(*previous);
        refresh();
    }
}

void MainWindow::offerAbandonedWork() {
    for (const AbandonedWork& work : findAbandonedWork()) {
        const FileCommands::Recovery answer = m_files.askAbout(work);
        bool isDealtWith = answer == FileCommands::Recovery::Discard;
        if (answer == FileCommands::Recovery::Restore) {
            // On top of what the file holds, so that Undo shows what was saved.
            const std::optional<Result<DraftedFile>> saved = readForEditing(*this, work.originalPath);
            openChart(saved && *saved ? **saved : ChartFile{statewick::newChart({}), work.originalPath});
            const bool isRestored = current().document().tryApply(tr("Restore unsaved work"), work.chart);
            current().canvas()->fitAll();
            isDealtWith =
                isRestored && (!current().document().isModified() || current().recoveryCopy().writeNow());
        }
        if (isDealtWith) {
            QFile::remove(work.copyPath);
        }
    }
}

void MainWindow::addChart(DraftedFile file, bool isExample) {
    OpenChart& chart = *m_charts.emplace_back(std::make_unique<OpenChart>(std::move(file), isExample));
    Document& document = chart.document();
    m_docks.add(chart);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &MainWindow::refresh);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::refresh);
    connect(&document, &Document::saved, this, [this, &document] {
        noteRecentFile(toQString(document.path()));
        refresh();
    });
    connect(&chart.fileWatch(), &FileWatch::changedOnDisk, this,
            [this, &chart] { m_files.followDisk(chart); });
    connect(&document, &Document::selectionChanged, this, &MainWindow::stateChanged);
    connect(&document, &Document::refused, this, &MainWindow::refuse);
    connect(&document, &Document::noticed, this,
            [this](const QString& notice) { m_files.showMessage(tr("Statewick"), notice); });
    connect(&chart.check(), &LiveCheck::finished, this, &MainWindow::refresh);
    connectDebugger(chart);
    connect(&chart, &OpenChart::fileWanted, this, &MainWindow::openFile);
    m_tabs->setCurrentIndex(m_tabs->addTab(chart.canvas(), {}));
    refresh();
    chart.canvas()->setFocus();
}

void MainWindow::connectDebugger(OpenChart& chart) {
    const Debugger& debugger = chart.debugger();
    m_tabs->cornerWidget()->layout()->addWidget(debugger.banner());
    connect(&debugger, &Debugger::modeChanged, this, &MainWindow::refresh);
    connect(&debugger, &Debugger::logWanted, &m_docks, &Docks::raiseEventLog);
    connect(&debugger.simulator(), &Simulator::stopped, &m_docks, &Docks::raiseProblems);
    connect(&debugger.tests(), &TestRunner::changed, this, &MainWindow::refresh);
    connect(debugger.logPanel(), &LogPanel::savingWanted, this, [this, &chart] { m_files.saveLog(chart); });
    connect(debugger.logPanel(), &LogPanel::recordingWanted, this,
            [this, &chart] { m_files.recordScenario(chart); });
}

void MainWindow::removeChart(const OpenChart& chart) {
    const auto found = std::ranges::find(m_charts, &chart, &std::unique_ptr<OpenChart>::get);
    Document& document = (*found)->document();
    document.disconnect(this);
    document.undoStack().disconnect(this);
    m_tabs->removeTab(m_tabs->indexOf(chart.canvas()));
    const std::unique_ptr<OpenChart> leaving = std::move(*found);
    m_charts.erase(found);
}

void MainWindow::closeCurrent() {
    commitTyping();
    OpenChart& chart = current();
    if (!m_files.mayClose(chart)) {
        return;
    }
    removeChart(chart);
    refresh();
    if (!m_charts.empty()) {
        current().canvas()->setFocus();
    }
}

void MainWindow::switchTab(int places) {
    m_tabs->setCurrentIndex((m_tabs->currentIndex() + places + m_tabs->count()) % m_tabs->count());
    current().canvas()->setFocus();
}

void MainWindow::setSimulating(bool simulating) {
    if (!simulating) {
        current().simulator().stop();
    } else if (const std::optional<QString> refusal =
                   current().simulator().isOn() ? std::nullopt : current().startSimulating()) {
        m_docks.raiseProblems();
        refuse(tr("Cannot simulate. %1").arg(*refusal));
    } else {
        statusBar()->clearMessage();
        current().debugger().setEditing(false);
        m_docks.raiseEventLog();
    }
    emit stateChanged();
}

OpenChart* MainWindow::chartAt(int tab) const {
    const auto found = std::ranges::find(m_charts, m_tabs->widget(tab),
                                         [](const auto& chart) -> QWidget* { return chart->canvas(); });
    return found == m_charts.end() ? nullptr : found->get();
}

OpenChart& MainWindow::current() const {
    return *chartAt(m_tabs->currentIndex());
}

void MainWindow::commitTyping() {
    if (const QPointer<QWidget> focused = QApplication::focusWidget()) {
        focused->clearFocus();
        if (focused && focused->isVisible() && !QApplication::focusWidget()) {
            focused->setFocus();
        }
    }
}

void MainWindow::showStartPage() {
    m_docks.putAway();
    m_pages->setCurrentWidget(m_startPage);
    m_startPage->setFocus();
    setWindowModified(false);
    setWindowTitle(tr("Statewick"));
    emit stateChanged();
}

void MainWindow::refresh() {
    if (m_charts.empty()) {
        return showStartPage();
    }
    m_docks.bringBack();
    m_pages->setCurrentWidget(m_tabs);
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        OpenChart& chart = *chartAt(tab);
        m_tabs->setTabText(tab,
                           withoutMnemonics(chart.title()) + (chart.document().isModified() ? " •" : ""));
        m_tabs->setTabToolTip(tab, plainToolTip(toQString(chart.document().path())));
        // The style decides which side it is on.
        for (const auto side : {QTabBar::LeftSide, QTabBar::RightSide}) {
            if (QWidget* closeButton = m_tabs->tabBar()->tabButton(tab, side)) {
                closeButton->setAccessibleName(tr("Close %1").arg(chart.title()));
            }
        }
    }
    setWindowTitle(tr("%1[*] – Statewick").arg(current().title()));
    setWindowModified(current().document().isModified());
    m_docks.showPanelsOf(current());
    emit stateChanged();
}

void MainWindow::tell(const QString& message) {
    constexpr int shownMilliseconds = 8000;
    statusBar()->showMessage(message, shownMilliseconds);
}

void MainWindow::refuse(const QString& reason) {
    tell(reason);
    // The user is looking at the pointer, not at the status bar. Later, since the click that ends would hide
    // it.
    QTimer::singleShot(std::chrono::milliseconds(100), this,
                       [this, reason] { QToolTip::showText(QCursor::pos(), plainToolTip(reason), this); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    commitTyping();
    for (const std::unique_ptr<OpenChart>& chart : m_charts) {
        if (chart->document().isModified()) {
            m_tabs->setCurrentWidget(chart->canvas());
        }
        if (!m_files.mayClose(*chart)) {
            return event->ignore();
        }
    }
    saveArrangement(*this);
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls()) {
        // Later, so that a message about the file does not hold up the program that it was dragged from.
        if (url.isLocalFile()) {
            QTimer::singleShot(0, this, [this, url] { openFile(url.toLocalFile()); });
        }
    }
    event->acceptProposedAction();
}

void MainWindow::changeEvent(QEvent* event) {
    // Another program may have changed a file that the chart uses.
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && !m_charts.empty()) {
        current().recheckOtherFiles();
    }
    // The panels take their colours when they list what a check has found.
    if (event->type() == QEvent::PaletteChange) {
        for (const std::unique_ptr<OpenChart>& chart : m_charts) {
            chart->check().recheck();
        }
    }
    QMainWindow::changeEvent(event);
}

} // namespace statewick
