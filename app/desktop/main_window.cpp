#include "app/desktop/main_window.h"

#include "app/desktop/menus.h"
#include "core/chart/state_edits.h"
#include "core/files/read_file.h"
#include "editor/canvas/canvas.h"
#include "editor/document/qt_strings.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QPointer>
#include <QStatusBar>
#include <QTabWidget>

namespace statewick {

MainWindow::MainWindow() : m_tabs(new QTabWidget), m_docks(*this), m_files(*this) {
    setWindowIcon(icon("app"));
    resize(1366, 768);
    m_tabs->setDocumentMode(true);
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    setCentralWidget(m_tabs);
    statusBar()->setSizeGripEnabled(false);
    addMenusAndToolBar(*this);

    connect(&m_files, &FileCommands::done, this, &MainWindow::tell);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int tab) {
        if (OpenChart* chart = chartAt(tab)) {
            // A chart that it uses may have been saved in the meantime.
            chart->check().recheck();
            refresh();
        }
    });
    connect(m_tabs, &QTabWidget::tabCloseRequested, this, [this](int tab) {
        m_tabs->setCurrentIndex(tab);
        closeCurrent();
    });
    newChart();
}

MainWindow::~MainWindow() {
    m_tabs->disconnect(this);
    while (!m_charts.empty()) {
        removeChart(*m_charts.back());
    }
}

void MainWindow::newChart() {
    addChart({statewick::newChart({})}, false);
}

void MainWindow::openFile(const QString& path) {
    const std::string canonical = canonicalPath(path.toStdString());
    for (const std::unique_ptr<OpenChart>& chart : m_charts) {
        if (!chart->document().path().empty() && canonicalPath(chart->document().path()) == canonical) {
            return m_tabs->setCurrentWidget(chart->canvas());
        }
    }
    const QFileInfo info(path);
    Result<ChartFile> file = readChartFile(info.absoluteFilePath().toStdString());
    if (!file) {
        return m_files.showError(tr("Cannot open"), file.error());
    }
    const OpenChart& previous = current();
    const bool isUntouched =
        current().document().path().empty() && current().document().undoStack().count() == 0;
    addChart(std::move(*file), info.canonicalPath() == QFileInfo(examplesFolder()).canonicalFilePath());
    if (isUntouched) {
        removeChart(previous);
    }
}

void MainWindow::addChart(ChartFile file, bool isExample) {
    OpenChart& chart = *m_charts.emplace_back(std::make_unique<OpenChart>(std::move(file), isExample));
    Document& document = chart.document();
    m_docks.add(chart);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &MainWindow::refresh);
    connect(&document, &Document::saved, this, &MainWindow::refresh);
    connect(&document, &Document::selectionChanged, this, &MainWindow::stateChanged);
    connect(&document, &Document::refused, this, &MainWindow::tell);
    connect(&document, &Document::noticed, this,
            [this](const QString& notice) { m_files.showMessage(tr("Statewick"), notice); });
    connect(&chart.check(), &LiveCheck::finished, this, &MainWindow::refresh);
    connect(&chart.simulator(), &Simulator::started, this, &MainWindow::refresh);
    connect(&chart.simulator(), &Simulator::stopped, this, [this] {
        m_docks.raiseProblems();
        refresh();
    });
    connect(&chart, &OpenChart::fileWanted, this, &MainWindow::openFile);
    m_tabs->setCurrentIndex(m_tabs->addTab(chart.canvas(), {}));
    chart.canvas()->setFocus();
    refresh();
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
    if (m_charts.size() == 1) {
        newChart();
    }
    removeChart(chart);
    refresh();
}

void MainWindow::setSimulating(bool simulating) {
    if (!simulating) {
        current().simulator().stop();
    } else if (const std::optional<QString> refusal =
                   current().simulator().isOn() ? std::nullopt : current().startSimulating()) {
        m_docks.raiseProblems();
        tell(tr("Cannot simulate. %1").arg(*refusal));
    } else {
        statusBar()->clearMessage();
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

void MainWindow::refresh() {
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        OpenChart& chart = *chartAt(tab);
        m_tabs->setTabText(tab,
                           withoutMnemonics(chart.title()) + (chart.document().isModified() ? " •" : ""));
        m_tabs->setTabToolTip(tab, plainToolTip(toQString(chart.document().path())));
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
    event->accept();
}

void MainWindow::changeEvent(QEvent* event) {
    // Another program may have changed a file that the chart uses.
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && !m_charts.empty()) {
        current().check().recheck();
    }
    QMainWindow::changeEvent(event);
}

} // namespace statewick
