#include "editor/debugger/debugger.h"

#include "core/files/read_file.h"
#include "core/runtime/engine_json.h"
#include "editor/canvas/canvas.h"
#include "editor/debugger/event_keys.h"
#include "editor/debugger/log_panel.h"
#include "editor/debugger/log_view.h"
#include "editor/debugger/run_banner.h"
#include "editor/debugger/run_overlay.h"
#include "editor/debugger/simulator_panel.h"
#include "editor/debugger/test_runner.h"
#include "editor/debugger/tests_panel.h"
#include "editor/debugger/timeline_view.h"
#include "editor/document/live_check.h"
#include "editor/document/qt_strings.h"
#include "editor/widgets/long_work.h"

#include <QBoxLayout>
#include <QTabBar>

namespace statewick {
namespace {

/// The tabs of the side panel, and its pages.
enum SidePage { RunPage, EditPage };

} // namespace

Debugger::Debugger(Document& document, LiveCheck& check, Canvas& canvas, QWidget* inspector)
    : m_document(document), m_check(check), m_canvas(canvas), m_simulator(std::make_unique<Simulator>()),
      m_keys(std::make_unique<EventKeys>(*m_simulator)),
      m_tests(std::make_unique<TestRunner>(document, check)),
      m_overlay(std::make_unique<RunOverlayBuilder>()), m_logPanel(new LogPanel(*m_simulator)),
      m_testsPanel(new TestsPanel(*m_tests)), m_banner(new RunBanner(canvas, *m_simulator)) {
    buildSidePanel(inspector);
    buildTimelinePanel();
    connectCanvas();
    connectReports();
    connect(&check, &LiveCheck::finished, this, &Debugger::followCheck);
    connect(m_simulator.get(), &Simulator::started, this, [this] {
        m_overlay->reset();
        m_banner->setChartHasErrors(m_tests->isHeldUp());
        showMode();
    });
    connect(m_simulator.get(), &Simulator::stopped, this, [this] { setEditing(false); });
    showMode();
}

Debugger::~Debugger() {
    for (const QWidget* widget :
         std::initializer_list<QWidget*>{m_sidePanel, m_logPanel, m_timelinePanel, m_testsPanel, m_banner}) {
        delete widget;
    }
}

QWidget* Debugger::banner() const {
    return m_banner;
}

void Debugger::buildSidePanel(QWidget* inspector) {
    m_modes = new QTabBar;
    m_modes->setAccessibleName(tr("Run or edit"));
    m_modes->addTab(tr("Run"));
    m_modes->addTab(tr("Edit"));
    m_modes->setTabToolTip(EditPage, plainToolTip(tr("Edit the chart while the machine runs on")));
    m_sidePages = new QStackedWidget;
    m_sidePages->addWidget(makeSimulatorPanel(*m_simulator, *m_keys, m_document));
    m_sidePages->addWidget(inspector);

    m_sidePanel = new QWidget;
    m_keys->listenTo(*m_sidePanel);
    auto* column = new QVBoxLayout(m_sidePanel);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_modes);
    column->addWidget(m_sidePages);
    connect(m_modes, &QTabBar::currentChanged, this, [this](int tab) { setEditing(tab == EditPage); });
}

void Debugger::buildTimelinePanel() {
    auto* view = new TimelineView(*m_simulator);
    m_timelinePanel = new ReportPanel(view, tr("Press Simulate to see states and variables over time."));
    m_timelinePanel->addButton("zoom-out", tr("Show more of the run"), [view] { view->zoomBy(0.5); });
    m_timelinePanel->addButton("zoom-in", tr("Show less of the run"), [view] { view->zoomBy(2); });
}

void Debugger::connectReports() {
    connect(&m_logPanel->view(), &LogView::elementChosen, this, [this](const Element& element) {
        if (isInChart(element)) {
            m_document.select({element});
            m_canvas.reveal(element);
        }
    });
    connect(&m_logPanel->view(), &LogView::placeWanted, this, [this](const Place& place) {
        if (isInChart(place.element)) {
            emit placeWanted(place);
        }
    });
    connect(m_testsPanel, &TestsPanel::scenarioOpened, this, &Debugger::openScenario);
}

/// A row may be about an included chart, or about what has been deleted since.
bool Debugger::isInChart(const Element& element) const {
    return m_document.index().findState(element.id) || m_document.index().findTransition(element.id);
}

bool Debugger::isLocked() const {
    return m_simulator->isOn() && !m_isEditing;
}

void Debugger::setEditing(bool isEditing) {
    m_isEditing = isEditing && m_simulator->isOn();
    showMode();
    showRun();
}

void Debugger::showMode() {
    const QSignalBlocker notAChoice(m_modes);
    m_modes->setVisible(m_simulator->isOn());
    m_modes->setCurrentIndex(m_isEditing ? EditPage : RunPage);
    m_sidePages->setCurrentIndex(isLocked() ? RunPage : EditPage);
    m_timelinePanel->showView(m_simulator->isOn());
    m_keys->setListening(isLocked());
    emit modeChanged();
}

void Debugger::followCheck() {
    if (!m_simulator->isOn()) {
        return;
    }
    m_banner->setChartHasErrors(m_tests->isHeldUp());
    const Definition& edited = m_check.latest().definition;
    // Many a check finds the same machine: after a save, or an edit to a note.
    if (!m_tests->isHeldUp() &&
        writeEngineJson(edited) != writeEngineJson(m_simulator->session().program()->definition())) {
        m_overlay->reset();
        m_simulator->setProgram(std::make_shared<Program>(edited));
    }
}

void Debugger::openScenario(const QString& path) {
    const Result<std::string> text = readTextFile(path.toStdString());
    if (!text || m_tests->isHeldUp()) {
        emit m_document.refused(text ? tr("Mend the chart's errors first.")
                                     : toQString(text.error().toString()));
        return;
    }
    const auto replay = [compilation = m_check.sharedLatest(),
                         scenario = *text](const WorkProgress& progress) {
        return replayScenario(std::make_shared<const Program>(compilation->definition), scenario,
                              [&] { return progress.isCancelled(); });
    };
    if (auto session = resultOfWork(m_canvas, tr("Playing the scenario…"), replay)) {
        m_isEditing = false;
        m_simulator->adopt(std::move(*session));
        emit logWanted();
    }
}

} // namespace statewick
