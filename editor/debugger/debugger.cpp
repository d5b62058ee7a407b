#include "editor/debugger/debugger.h"

#include "core/compile/compile.h"
#include "core/debug/recording.h"
#include "core/debug/shortening.h"
#include "core/runtime/definition/engine_json.h"
#include "editor/canvas/canvas.h"
#include "editor/commands/command.h"
#include "editor/debugger/breakpoint_memory.h"
#include "editor/debugger/event_keys.h"
#include "editor/debugger/log_panel.h"
#include "editor/debugger/log_view.h"
#include "editor/debugger/run_banner.h"
#include "editor/debugger/run_canvas.h"
#include "editor/debugger/run_or_edit.h"
#include "editor/debugger/run_sections.h"
#include "editor/debugger/scenario_pane.h"
#include "editor/debugger/simulator_panel.h"
#include "editor/debugger/stand_in_choice.h"
#include "editor/debugger/test_runner.h"
#include "editor/debugger/tests_panel.h"
#include "editor/debugger/timeline_view.h"
#include "editor/document/live_check.h"
#include "editor/gestures/workbench.h"
#include "editor/theme/icons.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

#include <QMenu>

namespace statewick {
namespace {

TestRunner::Player chartPlayerOf(const LiveCheck& check) {
    if (!check.latest().canRun()) {
        return nullptr;
    }
    return [compilation = check.sharedLatest()](const std::vector<ScenarioText>& scenarios,
                                                const CancelCheck& isCancelled) {
        return runChartTests(std::make_shared<const Program>(compilation->definition), scenarios,
                             isCancelled);
    };
}

} // namespace

Debugger::Debugger(ChartDocument& document, LiveCheck& check, Canvas& canvas, QWidget* inspector)
    : m_document(document), m_check(check), m_canvas(canvas), m_simulator(std::make_unique<Simulator>()),
      m_standInChoice(std::make_unique<StandInChoice>(*m_simulator, document, canvas)),
      m_keys(std::make_unique<EventKeys>(*m_simulator)),
      m_tests(std::make_unique<TestRunner>(document, [&check] { return chartPlayerOf(check); })),
      m_runCanvas(std::make_unique<RunCanvas>(*m_simulator, document, canvas)),
      m_logPanel(new LogPanel(*m_simulator)), m_testsPanel(new TestsPanel(*m_tests, false)),
      m_banner(new RunBanner(canvas, *m_simulator)) {
    buildSidePanel(inspector);
    buildTimelinePanel();
    connectReports();
    m_keys->listenTo(canvas);
    connect(m_runCanvas.get(), &RunCanvas::menuOpening, this, &Debugger::addToRunMenu);
    connect(&check, &LiveCheck::finished, m_tests.get(), &TestRunner::run);
    connect(&check, &LiveCheck::finished, this, &Debugger::followCheck);
    connect(m_simulator.get(), &Simulator::started, this,
            [this] { m_banner->setChartHasErrors(m_tests->isBlockedByErrors()); });
    // The game may have run another version.
    connect(m_simulator.get(), &Simulator::released, this, &Debugger::followCheck);
    connect(m_simulator.get(), &Simulator::released, this, &Debugger::showMode);
    connect(m_simulator.get(), &Simulator::stopped, this, [this] { m_swept.clear(); });
    showMode();
    rememberBreakpointsAndWatches(*m_simulator, document);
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
    Simulator& run = *m_simulator;
    QWidget* controls = makeSimulatorPanel(
        run, {makeVariantSection(run), makeEventSection(run, *m_keys), makeTaskSection(run),
              makeValueSection(run), makePolledSection(run), makePendingSection(run), makeWatchSection(run),
              makeBreakpointSection(run, m_document), makeStandInSection(run, m_standInChoice.get()),
              makeSeedSection(run)});
    m_sidePanel = new RunOrEdit(run, controls, inspector);
    m_keys->listenTo(*m_sidePanel);
    connect(m_sidePanel, &RunOrEdit::modeChanged, this, &Debugger::showMode);
}

void Debugger::buildTimelinePanel() {
    auto* view = new TimelineView(*m_simulator);
    m_timelinePanel = new ReportPanel(view, tr("Press Simulate to see states and variables over time."));
    m_timelinePanel->addButton("zoom-out", tr("Show more of the run"), [view] { view->zoomBy(0.5); });
    m_timelinePanel->addButton("zoom-in", tr("Show less of the run"), [view] { view->zoomBy(2); });
}

void Debugger::connectReports() {
    connect(&m_logPanel->view(), &LogView::elementChosen, m_runCanvas.get(), &RunCanvas::show);
    connect(&m_logPanel->view(), &LogView::placeWanted, this, [this](const Place& place) {
        if (m_runCanvas->isInChart(place.element)) {
            emit placeWanted(place);
        }
    });
    connect(m_testsPanel, &TestsPanel::debuggingWanted, this, &Debugger::debugShownScenario);
    connect(m_testsPanel, &TestsPanel::coverageToggled, this, &Debugger::showCoverage);
    connect(m_tests.get(), &TestRunner::changed, this, &Debugger::showCoverage);
}

void Debugger::showMode() {
    m_timelinePanel->showView(m_simulator->isOn());
    m_keys->setListening(m_sidePanel->isLocked());
    m_runCanvas->setEditing(m_simulator->isOn() && !m_sidePanel->isLocked());
    emit modeChanged();
}

void Debugger::showCoverage() {
    m_runCanvas->setCoverage(m_testsPanel->reachIn({}));
}

bool Debugger::canToggleBreakpoint() const {
    return m_runCanvas->canToggleBreakpoint();
}

void Debugger::toggleBreakpoint() {
    m_runCanvas->toggleBreakpoint();
}

bool Debugger::canStartHere() const {
    return m_document.selection().size() == 1 && m_document.selection().front().kind == Element::Kind::State;
}

void Debugger::startHere() {
    if (canStartHere()) {
        m_simulator->perform(Input::jump(m_document.selection().front().id));
        m_document.select({});
    }
}

void Debugger::addToRunMenu(QMenu& menu) {
    if (canStartHere()) {
        menu.addAction(icon("start-here"), m_simulator->watched() ? tr("Jump Here") : tr("Start Here"), this,
                       &Debugger::startHere);
    }
    if (const Command& plan = *findCommand("plan"); plan.isEnabled(m_canvas.bench())) {
        menu.addAction(iconOf(plan), plan.text, this, [this, &plan] { plan.run(m_canvas.bench()); });
    }
    menu.addAction(icon("design"), tr("Edit While Running"), this, [this] { m_sidePanel->setEditing(true); });
}

void Debugger::followCheck() {
    if (!m_simulator->isOn()) {
        return;
    }
    m_banner->setChartHasErrors(m_tests->isBlockedByErrors());
    const Compilation swept =
        m_swept.empty() ? Compilation() : compileWithValues({m_document.chart(), m_document.path()}, m_swept);
    const Definition& edited = swept.canRun() ? swept.definition : m_check.latest().definition;
    // Many a check finds the same machine: after a save, or an edit to a note.
    if (m_simulator->isOwn() && !m_tests->isBlockedByErrors() && m_check.latest().canRun() &&
        writeEngineJson(edited) != writeEngineJson(m_simulator->session().program()->definition())) {
        m_simulator->setProgram(std::make_shared<Program>(edited));
    }
}

void Debugger::debugShownScenario() {
    if (const Result<std::string> text = m_testsPanel->pane().text()) {
        replay(*text);
    } else {
        emit m_document.refused(toQString(text.error().toString()));
    }
}

void Debugger::showRun(OpenedRun run, Json::Object swept) {
    m_sidePanel->setEditing(false);
    m_simulator->stop();
    m_swept = std::move(swept);
    m_simulator->setSeed(run.seed);
    m_simulator->adopt(std::move(run.chart), toQString(run.remark));
    emit logWanted();
}

void Debugger::shortenRun() {
    if (m_simulator->standInOfRun()) {
        emit m_document.refused(tr("A run with a stand-in cannot be shortened."));
        return;
    }
    const DebugSession& session = m_simulator->session();
    const auto shorten = [program = session.program(),
                          scenario = recordWithAllFacts(session)](const WorkProgress& progress) {
        return shortenScenario(program, scenario, [&] { return progress.isCancelled(); });
    };
    const std::optional<Result<Shortened>> result =
        resultOfWork(m_canvas, tr("Shortening the run…"), shorten);
    if (result && *result) {
        const Shortened& shortened = **result;
        const QString remark = shortened.fault.empty()
                                   ? tr("Shortened from %1 steps to %2, which end alike.")
                                   : tr("Shortened from %1 steps to %2, which lead to the same fault.");
        replay(shortened.text, remark.arg(shortened.linesBefore).arg(shortened.linesAfter));
    } else if (result) {
        emit m_document.refused(toQString(result->error().message));
    }
}

void Debugger::replay(const std::string& scenario, const QString& remark) {
    if (m_tests->isBlockedByErrors()) {
        emit m_document.refused(tr("Mend the chart's errors first."));
        return;
    }
    const auto play = [compilation = m_check.sharedLatest(), scenario,
                       stopsAtEnd = !remark.isEmpty()](const WorkProgress& progress) {
        std::unique_ptr<DebugSession> session =
            replayScenario(std::make_shared<const Program>(compilation->definition), scenario,
                           [&] { return progress.isCancelled(); });
        session->seek(stopsAtEnd ? session->end() : session->cursor());
        return session;
    };
    if (auto session = resultOfWork(m_canvas, tr("Playing the scenario…"), play)) {
        m_sidePanel->setEditing(false);
        m_swept.clear();
        m_simulator->adopt(std::move(*session), remark);
        emit logWanted();
    }
}

} // namespace statewick
