#include "editor/world/world_debugger.h"

#include "core/world/debug/world_tests.h"
#include "editor/debugger/breakpoint_memory.h"
#include "editor/debugger/log_panel.h"
#include "editor/debugger/log_view.h"
#include "editor/debugger/run_banner.h"
#include "editor/debugger/run_or_edit.h"
#include "editor/debugger/run_sections.h"
#include "editor/debugger/scenario_pane.h"
#include "editor/debugger/simulator_panel.h"
#include "editor/debugger/tests_panel.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"
#include "editor/world/agent_controls.h"
#include "editor/world/conversation_view.h"
#include "editor/world/world_inspector.h"

#include <QCheckBox>

namespace statewick {
namespace {

TestRunner::Player worldPlayerOf(const WorldStage& stage) {
    if (stage.obstacleToRunning()) {
        return nullptr;
    }
    return std::bind_front(runWorldTests, stage.check.latest().plan);
}

} // namespace

WorldDebugger::WorldDebugger(WorldStage& stage, WorldPage& page)
    : m_stage(stage), m_page(page), m_keys(stage.simulator),
      m_tests(stage.document, [&stage] { return worldPlayerOf(stage); }),
      m_inspector(new WorldInspector(stage, page.commands())), m_logPanel(new LogPanel(stage.simulator)),
      m_testsPanel(new TestsPanel(m_tests, true)), m_banner(new RunBanner(page, stage.simulator)) {
    // A splitter would take it for a pane.
    m_banner->setParent(nullptr);
    QWidget* controls = makeSimulatorPanel(
        stage.simulator, {new AgentControls(stage, page.commands(), m_keys, page.chart()),
                          makeStandInSection(stage.simulator, nullptr), makeSeedSection(stage.simulator)});
    m_sidePanel = new RunOrEdit(stage.simulator, controls, m_inspector);
    m_keys.listenTo(*m_sidePanel);
    m_keys.listenTo(page.grid());
    m_keys.listenTo(page);
    connectTests();
    connectLog();
    buildConversations();
    connect(m_sidePanel, &RunOrEdit::modeChanged, this, [this] {
        m_stage.setLocked(m_sidePanel->isLocked());
        m_keys.setListening(m_sidePanel->isLocked());
        m_conversationsPanel->showView(m_stage.simulator.isOn());
    });
    connect(&stage.check, &LiveWorldCheck::finished, this,
            [this] { m_banner->setChartHasErrors(m_stage.obstacleToRunning().has_value()); });
    connect(&stage.check, &LiveWorldCheck::finished, &m_tests, &TestRunner::run);
    rememberBreakpointsAndWatches(stage.simulator, stage.document);
}

WorldDebugger::~WorldDebugger() {
    for (const QWidget* widget : std::initializer_list<QWidget*>{
             m_sidePanel, m_logPanel, m_conversationsPanel, m_testsPanel, m_banner}) {
        delete widget;
    }
}

QWidget* WorldDebugger::banner() const {
    return m_banner;
}

void WorldDebugger::connectTests() {
    connect(m_testsPanel, &TestsPanel::debuggingWanted, this, [this] {
        if (const Result<std::string> text = m_testsPanel->pane().text()) {
            replay(*text);
        } else {
            emit m_stage.document.refused(toQString(text.error().toString()));
        }
    });
    const auto showCoverage = [this] {
        if (RunCanvas* canvas = m_page.chart().runCanvas()) {
            canvas->setCoverage(m_testsPanel->reachIn(m_page.chart().templateName()));
        }
    };
    connect(&m_tests, &TestRunner::changed, this, showCoverage);
    connect(&m_page.chart(), &AgentChart::chartChanged, this, showCoverage);
    connect(m_testsPanel, &TestsPanel::coverageToggled, this, [this, showCoverage] {
        m_page.chart().setShownWithoutARun(m_testsPanel->showsCoverage());
        showCoverage();
        if (m_testsPanel->showsCoverage()) {
            emit m_page.commands().liveChartWanted();
        }
    });
}

void WorldDebugger::replay(const std::string& scenario) {
    if (const std::optional<QString> obstacle = m_stage.obstacleToRunning()) {
        emit m_stage.document.refused(*obstacle);
        return;
    }
    const auto play = [plan = m_stage.check.latest().plan, scenario](const WorkProgress& progress) {
        return replayWorldScenario(plan, scenario, [&] { return progress.isCancelled(); });
    };
    if (auto session = resultOfWork(m_page, tr("Playing the scenario…"), play)) {
        showRun(std::move(*session));
    }
}

void WorldDebugger::showRun(std::unique_ptr<WorldSession> session, const QString& remark) {
    m_sidePanel->setEditing(false);
    m_stage.adoptRun(std::move(session), remark);
    emit logWanted();
}

void WorldDebugger::connectLog() {
    LogView& view = m_logPanel->view();
    addAgentFilter(*m_logPanel, view.log());
    connect(&view, &LogView::agentChosen, this,
            [this](const std::string& agent) { m_stage.document.selectAgent(agent); });
    connect(&view, &LogView::elementChosen, this, [this](const Element& element) {
        if (RunCanvas* canvas = m_page.chart().runCanvas()) {
            canvas->show(element);
        }
    });
    connect(&view, &LogView::placeWanted, &m_page.commands(), &WorldCommands::openAgent);
}

void WorldDebugger::buildConversations() {
    auto* view = new ConversationView(m_stage.simulator);
    m_conversationsPanel =
        new ReportPanel(view, tr("Press Simulate to see what the agents say to each other."));
    addAgentFilter(*m_conversationsPanel, view->messages());
    connect(view, &ConversationView::agentChosen, this,
            [this](const std::string& agent) { m_stage.document.selectAgent(agent); });
}

void WorldDebugger::addAgentFilter(ReportPanel& panel, LogModel& rows) {
    auto* onlyOne = new QCheckBox(tr("Selected agent"));
    onlyOne->setAccessibleName(tr("Only the selected agent"));
    onlyOne->setToolTip(onlyOne->accessibleName());
    panel.addControl(onlyOne);
    const auto follow = [&simulator = m_stage.simulator, &rows, onlyOne] {
        rows.setAgent(onlyOne->isChecked() ? simulator.agent() : std::string());
    };
    connect(onlyOne, &QCheckBox::toggled, &rows, follow);
    connect(&m_stage.simulator, &RunControl::changed, &rows, follow);
}

} // namespace statewick
