#include "app/desktop/main_window.h"

#include "app/desktop/balancing.h"
#include "app/desktop/chart_seeking.h"
#include "app/desktop/disk_follower.h"
#include "app/desktop/file_tabs.h"
#include "app/desktop/manual/manual_window.h"
#include "app/desktop/menus.h"
#include "app/desktop/open_balance.h"
#include "app/desktop/open_world.h"
#include "app/desktop/preferences.h"
#include "app/desktop/start_page.h"
#include "app/desktop/status_row.h"
#include "app/desktop/tab_kinds.h"
#include "app/desktop/tool_bar.h"
#include "core/chart/edits/state_edits.h"
#include "core/files/read_file.h"
#include "core/project/project_file.h"
#include "core/world/world_edits.h"
#include "editor/game/game_panel.h"
#include "editor/game/listening_options.h"
#include "editor/theme/icons.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/qt_strings.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMimeData>
#include <QPointer>
#include <QSplitter>
#include <QTabBar>
#include <QToolTip>

#include <algorithm>

namespace statewick {
namespace {

bool holdsAMachine(const QMimeData& dragged) {
    const Result<std::string> text = decodeText(dragged.text().toStdString());
    return !dragged.hasUrls() && text && foreignFormatOf(*text);
}

} // namespace

MainWindow::MainWindow()
    : m_pages(new QStackedWidget), m_startPage(new StartPage), m_tabs(new FileTabs),
      m_diskWarning(new ElidedLabel), m_docks(*this), m_statusRow(new StatusRow(m_docks.reportTabs())),
      m_files(*this), m_gamePanel(makeGamePanel()), m_project(*this) {
    setWindowIcon(icon("app"));
    resize(1366, 768);
    setAcceptDrops(true);
    m_tabs->tabBar()->setAccessibleName(tr("Open charts"));
    m_tabs->setCornerWidget(m_docks.panelsButton(), Qt::TopLeftCorner);
    m_pages->addWidget(m_startPage);
    m_pages->addWidget(m_tabs);
    // Else the start page would ask for its room even while it is hidden.
    m_pages->setMinimumSize(200, 120);
    m_diskWarning->setObjectName("diskWarning");
    m_diskWarning->hide();
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    auto* beside = new QSplitter;
    beside->setChildrenCollapsible(false);
    beside->addWidget(m_project.panel());
    beside->addWidget(m_gamePanel);
    beside->addWidget(m_pages);
    beside->setStretchFactor(2, 1);
    m_project.panel()->hide();
    m_gamePanel->hide();
    column->addWidget(beside, 1);
    column->addWidget(m_diskWarning);
    setStatusBar(m_statusRow);
    addMenus(*this);
    addMainToolBar(*this);

    connect(m_startPage, &StartPage::newChartWanted, this, &MainWindow::newChart);
    connect(m_startPage, &StartPage::newWorldWanted, this, &MainWindow::newWorld);
    connect(m_startPage, &StartPage::fileDialogWanted, this, &MainWindow::askAndOpen);
    connect(m_startPage, &StartPage::tutorialWanted, this, [this] { showManualAt(*this, "first-npc.md"); });
    connect(m_startPage, &StartPage::fileWanted, this, &MainWindow::openFile);
    connect(&m_docks, &Docks::arranged, this, &MainWindow::stateChanged);
    connect(&m_files, &FileCommands::chartSaved, &m_project, &ProjectCommands::followSave);
    connect(&m_files, &FileCommands::done, this, &MainWindow::tell);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int tab) {
        if (OpenFile* file = fileAt(tab)) {
            // A chart that it uses may have been saved in the meantime.
            file->recheckOtherFiles();
            file->diskFollower().watch().lookSoon();
            // Else Qt hands the focus to the new tab's panels, where a typed space may press Delete.
            const bool isGoingThroughTabs = m_tabs->tabBar()->hasFocus();
            refresh();
            if (!isGoingThroughTabs) {
                file->page()->setFocus();
            }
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
    while (!m_openFiles.empty()) {
        remove(*m_openFiles.back());
    }
    delete m_gamePanel;
}

QWidget* MainWindow::makeGamePanel() {
    auto* panel = new GamePanel(m_gameLink);
    connect(panel, &GamePanel::helpWanted, this, [this] { showManualAt(*this, "live-link.md"); });
    connect(panel, &GamePanel::settingsWanted, this, [this] {
        if (askWhereToListen(*this) && storedListeningOptions() != m_gameLink.options()) {
            setListening(true);
        }
    });
    connect(&m_gameLink, &GameLink::chartWanted, this,
            [this](const std::string& id, const std::string& name) { seekChart(*this, id, name); });
    connect(&m_gameLink, &GameLink::watchBegun, this, [this](const Debugger& debugger) {
        for (OpenChart* chart : openCharts()) {
            if (&chart->debugger() == &debugger) {
                showTab(*chart);
            }
        }
    });
    return panel;
}

void MainWindow::listenAsStored() {
    while (const std::optional<Error> failure = m_gameLink.start(storedListeningOptions())) {
        m_files.showMessage(tr("Cannot listen"),
                            tr("Game mode is off: %1.").arg(toQString(failure->message)));
        if (!askWhereToListen(*this)) {
            return;
        }
    }
}

void MainWindow::setListening(bool isListening) {
    auto* file = qobject_cast<RunnableFile*>(currentFile());
    if (isListening && file) {
        file->runControl().stop();
    }
    isListening ? listenAsStored() : m_gameLink.stop();
    showSidePanels();
}

void MainWindow::showSidePanels() {
    m_gamePanel->setVisible(m_gameLink.isOn());
    m_project.panel()->setVisible(m_project.isShown());
    m_docks.setOutlineMakesWay(m_gameLink.isOn() || m_project.isShown());
    refresh();
}

void MainWindow::showTab(const OpenFile& file) {
    m_tabs->setCurrentWidget(file.page());
}

std::vector<OpenChart*> MainWindow::openCharts() const {
    std::vector<OpenChart*> charts;
    for (const std::unique_ptr<OpenFile>& file : m_openFiles) {
        if (auto* chart = qobject_cast<OpenChart*>(file.get())) {
            charts.push_back(chart);
        }
    }
    return charts;
}

std::vector<OpenFile*> MainWindow::openFiles() const {
    std::vector<OpenFile*> files;
    std::ranges::transform(m_openFiles, std::back_inserter(files), &std::unique_ptr<OpenFile>::get);
    return files;
}

OpenFile* MainWindow::fileAt(const std::string& path) const {
    const auto found = std::ranges::find_if(
        m_openFiles, [&path](const auto& file) { return isSameFile(file->document().path(), path); });
    return found == m_openFiles.end() ? nullptr : found->get();
}

void MainWindow::reopenAt(OpenFile& file, const std::string& path) {
    const int shown = m_tabs->currentIndex();
    const int tab = m_tabs->indexOf(file.page());
    openFile(toQString(path));
    if (const OpenFile* moved = fileAt(path)) {
        m_tabs->tabBar()->moveTab(m_tabs->indexOf(moved->page()), tab);
        remove(file);
        m_tabs->setCurrentIndex(shown);
        refresh();
    }
}

void MainWindow::newChart() {
    add(std::make_unique<OpenChart>(OpenedChart{ChartFile{statewick::newChart({})}}));
}

void MainWindow::newWorld() {
    add(std::make_unique<OpenWorld>(emptyWorld()));
}

void MainWindow::askAndOpen() {
    for (const QString& path : m_files.askWhatToOpen()) {
        openFile(path);
    }
}

void MainWindow::openFile(const QString& path) {
    if (const QFileInfo named(path);
        named.isDir() || (named.exists() && named.fileName() == toQString(projectFileName))) {
        return m_project.show(named.absoluteFilePath().toStdString());
    }
    if (path.endsWith(".scenario")) {
        return openScenario(*this, QFileInfo(path).absoluteFilePath());
    }
    for (const std::unique_ptr<OpenFile>& file : m_openFiles) {
        const Document& held = file->document();
        // A file with several machines is opened again for another.
        const std::string source = held.importedMachine().empty() ? held.importedFrom() : "";
        if (isSameFile(held.path().empty() ? source : held.path(), path.toStdString())) {
            m_tabs->setCurrentWidget(file->page());
            return file->diskFollower().offerToResolve();
        }
    }
    const QString absolute = QFileInfo(path).absoluteFilePath();
    Result<std::unique_ptr<OpenFile>> file = readIntoATab(*this, absolute.toStdString());
    if (!file) {
        m_files.showError(tr("Cannot open"), file.error());
    } else if (*file) {
        noteRecentFile(absolute);
        open(std::move(*file));
        if (currentFile()->document().isModified()) {
            tell(tr("Merged. Save to end the conflict."));
        }
    }
}

void MainWindow::importText(const QString& text) {
    const Result<std::string> decoded = decodeText(text.toStdString());
    if (!decoded || !foreignFormatOf(*decoded)) {
        return refuse(
            tr("There is no machine on the clipboard; copy one from XState, SCXML, a diagram or a table."));
    }
    std::optional<Result<OpenedChart>> chart = importForEditing(*this, *decoded);
    if (chart && *chart) {
        open(std::make_unique<OpenChart>(std::move(**chart)));
    } else if (chart) {
        m_files.showError(tr("Cannot import"), chart->error().in(tr("The text").toStdString()));
    }
}

void MainWindow::open(std::unique_ptr<OpenFile> opened) {
    OpenFile* previous = currentFile();
    if (previous) {
        previous->finishTyping();
    }
    const bool isUntouched =
        previous && previous->document().path().empty() && previous->document().importedFrom().empty() &&
        !previous->document().isModified() && previous->document().undoStack().count() == 0 &&
        !qobject_cast<OpenBalance*>(previous);
    const bool hasLosses = opened->panels().contains(DockPanel::Losses);
    add(std::move(opened));
    if (hasLosses) {
        m_docks.raise(DockPanel::Losses);
        currentFile()->fitAll();
    }
    if (isUntouched) {
        remove(*previous);
        refresh();
    }
}

void MainWindow::offerAbandonedWork() {
    for (const AbandonedWork& work : findAbandonedWork()) {
        const FileCommands::Recovery answer = m_files.askAbout(work);
        if (answer == FileCommands::Recovery::Discard ||
            (answer == FileCommands::Recovery::Restore && restore(work))) {
            QFile::remove(work.copyPath);
        }
    }
}

/// On top of what the file holds, so that Undo shows what was saved.
bool MainWindow::restore(const AbandonedWork& work) {
    open(tabToRestoreInto(*this, work));
    OpenFile& file = *currentFile();
    const bool isRestored = file.document().applyContent(tr("Restore unsaved work"), work.content, {});
    // If the file has changed since the crash, a save has to know.
    file.document().knownVersion().fingerprint = work.originalFingerprint;
    file.diskFollower().warnIfChanged();
    file.fitAll();
    return isRestored && (!file.document().isModified() || file.recoveryCopy().writeNow());
}

void MainWindow::offerOpenCharts(const OpenFile* leaving) {
    OpenChartFiles charts;
    for (OpenChart* chart : openCharts()) {
        if (!chart->document().path().empty() && chart != leaving) {
            charts.emplace(canonicalPath(chart->document().path()),
                           ChartFile{chart->document().chart(), chart->document().path()});
        }
    }
    for (const std::unique_ptr<OpenFile>& file : m_openFiles) {
        file->offerCharts(charts);
        if (auto* balance = qobject_cast<OpenBalance*>(file.get())) {
            OpenFile* tuned = fileAt(balance->chartToTune());
            balance->tune(tuned == leaving ? nullptr : qobject_cast<OpenChart*>(tuned));
        }
    }
}

void MainWindow::add(std::unique_ptr<OpenFile> added) {
    OpenFile& file = *m_openFiles.emplace_back(std::move(added));
    file.attachTo(*this);
    m_docks.add(file);
    const Document& document = file.document();
    connect(&document, &Document::saved, this, [&document] { noteRecentFile(toQString(document.path())); });
    connect(&document, &Document::refused, this, &MainWindow::refuse);
    connect(&document, &Document::noticed, this,
            [this](const QString& notice) { m_files.showMessage(tr("Statewick"), notice); });
    connect(&document, &Document::done, this, &MainWindow::tell);
    connect(&file, &OpenFile::changed, this, &MainWindow::refresh);
    connect(&file, &OpenFile::selectionChanged, this, &MainWindow::stateChanged);
    connect(&file, &OpenFile::fileWanted, this, &MainWindow::openFile);
    connect(&file, &OpenFile::panelWanted, &m_docks, &Docks::raise);
    // Later, as the new tab may take the place of the one that asks.
    connect(&file, &OpenFile::importWanted, this, &MainWindow::importText, Qt::QueuedConnection);
    if (auto* runnable = qobject_cast<RunnableFile*>(&file)) {
        m_statusRow->addBanner(runnable->banner());
        connect(runnable, &RunnableFile::logWanted, &m_docks, &Docks::turnToEventLog);
        connect(&runnable->runControl(), &RunControl::stopped, &m_docks, &Docks::turnToEventLog);
        connect(runnable->logPanel(), &LogPanel::savingWanted, this,
                [this, runnable] { m_files.saveLog(*runnable); });
        connect(runnable->logPanel(), &LogPanel::recordingWanted, this,
                [this, runnable] { m_files.recordScenario(*runnable); });
    }
    if (const auto* chart = qobject_cast<OpenChart*>(&file)) {
        m_gameLink.addChart(chart->debugger());
    }
    if (auto* balance = qobject_cast<OpenBalance*>(&file)) {
        connect(balance, &OpenBalance::runWanted, this,
                [this, balance](int index, int run) { openRunOf(*this, *balance, index, run); });
        connect(balance, &OpenBalance::chartWanted, this,
                [this, balance] { openChartToTune(*this, *balance); });
    }
    m_tabs->setCurrentIndex(m_tabs->addTab(file.page(), {}));
    refresh();
    file.page()->setFocus();
}

void MainWindow::remove(OpenFile& file) {
    const auto found = std::ranges::find(m_openFiles, &file, &std::unique_ptr<OpenFile>::get);
    file.disconnect(this);
    file.document().disconnect(this);
    if (const auto* chart = qobject_cast<OpenChart*>(&file)) {
        m_gameLink.removeChart(chart->debugger());
    }
    m_tabs->removeTab(m_tabs->indexOf(file.page()));
    offerOpenCharts(&file);
    const std::unique_ptr<OpenFile> leaving = std::move(*found);
    m_openFiles.erase(found);
}

void MainWindow::closeCurrent() {
    commitTyping();
    OpenFile& file = *currentFile();
    if (!m_files.mayClose(file)) {
        return;
    }
    remove(file);
    refresh();
    if (currentFile()) {
        currentFile()->page()->setFocus();
    }
}

void MainWindow::switchTab(int places) {
    m_tabs->setCurrentIndex((m_tabs->currentIndex() + places + m_tabs->count()) % m_tabs->count());
    currentFile()->page()->setFocus();
}

void MainWindow::setSimulating(bool simulating) {
    if (m_gameLink.isOn()) {
        // What was being watched goes on as a run of the editor's.
        setListening(false);
    }
    auto* current = qobject_cast<RunnableFile*>(currentFile());
    if (!current) {
        return;
    }
    RunnableFile& file = *current;
    if (!simulating) {
        file.runControl().stop();
    } else if (const std::optional<QString> refusal =
                   file.runControl().isOn() ? std::nullopt : file.startSimulating()) {
        m_docks.raise(DockPanel::Problems);
        refuse(tr("Cannot simulate. %1").arg(*refusal));
    } else {
        statusBar()->clearMessage();
        file.sidePanel().setEditing(false);
        m_docks.turnToEventLog();
    }
    emit stateChanged();
}

OpenFile* MainWindow::fileAt(int tab) const {
    const auto found = std::ranges::find(m_openFiles, m_tabs->widget(tab), &OpenFile::page);
    return found == m_openFiles.end() ? nullptr : found->get();
}

OpenFile* MainWindow::currentFile() const {
    return fileAt(m_tabs->currentIndex());
}

OpenChart& MainWindow::current() const {
    return *qobject_cast<OpenChart*>(currentFile());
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
    m_diskWarning->hide();
    m_pages->setCurrentWidget(m_startPage);
    m_startPage->setFocus();
    setWindowModified(false);
    setWindowTitle(tr("Statewick"));
    emit stateChanged();
}

void MainWindow::refresh() {
    const auto* chart = qobject_cast<OpenChart*>(currentFile());
    m_gameLink.setShownChart(chart ? &chart->debugger() : nullptr);
    if (m_openFiles.empty()) {
        return showStartPage();
    }
    m_pages->setCurrentWidget(m_tabs);
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        OpenFile& file = *fileAt(tab);
        m_tabs->setTitle(tab, file.document().title(), file.document().isModified());
        m_tabs->setTabToolTip(tab, plainToolTip(toQString(file.document().path())));
        // The style decides which side it is on.
        for (const auto side : {QTabBar::LeftSide, QTabBar::RightSide}) {
            if (QWidget* closeButton = m_tabs->tabBar()->tabButton(tab, side)) {
                closeButton->setAccessibleName(tr("Close %1").arg(file.document().title()));
            }
        }
    }
    setWindowTitle(tr("%1[*] – Statewick").arg(currentFile()->document().title()));
    setWindowModified(currentFile()->document().isModified());
    const QString& warning = currentFile()->diskFollower().warning();
    m_diskWarning->setWholeText(warning);
    if (m_diskWarning->isHidden() != warning.isEmpty()) {
        rearrange(*centralWidget(), ViewHold::Place, [&] { m_diskWarning->setVisible(!warning.isEmpty()); });
    }
    m_docks.showPanelsOf(*currentFile());
    offerOpenCharts();
    m_project.followTab();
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
    for (const std::unique_ptr<OpenFile>& file : m_openFiles) {
        // In a window that is not active, no field has the focus to lose.
        file->finishTyping();
        if (file->document().isModified()) {
            m_tabs->setCurrentWidget(file->page());
        }
        if (!m_files.mayClose(*file)) {
            return event->ignore();
        }
    }
    saveArrangement(*this);
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile) ||
        holdsAMachine(*event->mimeData())) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (holdsAMachine(*event->mimeData())) {
        QTimer::singleShot(0, this, [this, text = event->mimeData()->text()] { importText(text); });
    }
    for (const QUrl& url : event->mimeData()->urls()) {
        // Later, so that a message about the file does not hold up the program that it was dragged from.
        if (url.isLocalFile()) {
            QTimer::singleShot(0, this, [this, url] { openFile(url.toLocalFile()); });
        }
    }
    event->acceptProposedAction();
}

bool MainWindow::focusNextPrevChild(bool next) {
    // Qt also calls this when a field is hidden, and the next in line may be the button that deletes.
    QWidget* holder = focusWidget();
    if (holder && !holder->isVisible() && currentFile() && m_docks.isInSidePanel(*holder)) {
        currentFile()->page()->setFocus();
        return true;
    }
    return QMainWindow::focusNextPrevChild(next);
}

void MainWindow::changeEvent(QEvent* event) {
    // Another program may have changed the file, or one that it uses.
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && currentFile()) {
        currentFile()->recheckOtherFiles();
        currentFile()->diskFollower().watch().lookSoon();
    }
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        m_project.live().refresh();
    }
    // The panels take their colours when they list what a check has found.
    if (event->type() == QEvent::PaletteChange) {
        for (const std::unique_ptr<OpenFile>& file : m_openFiles) {
            file->followTheme();
        }
    }
    QMainWindow::changeEvent(event);
}

} // namespace statewick
