#include "app/desktop/open_world.h"

#include "core/world/debug/world_recording.h"
#include "editor/debugger/report_panel.h"
#include "editor/panels/problem_list.h"
#include "editor/widgets/qt_strings.h"
#include "editor/world/template_list.h"
#include "editor/world/world_inspector.h"

namespace statewick {

OpenWorld::OpenWorld(WorldFile file)
    : m_stage(std::move(file)), m_page(new WorldPage(m_stage)),
      m_templates(new TemplateList(m_stage, m_page->commands())), m_problems(new ProblemList),
      m_debugger(std::make_unique<WorldDebugger>(m_stage, *m_page)) {
    connectTests();
    connect(m_debugger.get(), &WorldDebugger::logWanted, this, &RunnableFile::logWanted);
    connect(&m_stage.check, &LiveWorldCheck::finished, this, &OpenWorld::showProblems);
    connect(&m_debugger->sidePanel(), &RunOrEdit::modeChanged, m_templates, &TemplateList::showMode);
    connect(&m_debugger->sidePanel(), &RunOrEdit::modeChanged, this, &OpenFile::changed);
    connect(&m_page->commands(), &WorldCommands::fileWanted, this, &OpenFile::fileWanted);
    connect(&m_page->chart(), &AgentChart::selectionChanged, this, &OpenFile::selectionChanged);
    connect(m_problems, &ProblemList::problemChosen, this, &OpenWorld::select);
    connect(m_problems, &ProblemList::problemOpened, this, [this](const Problem& problem) {
        if (select(problem)) {
            sidePanel().setEditing(true);
        } else if (problem.file != document().path()) {
            emit fileWanted(toQString(problem.file));
        }
    });
}

OpenWorld::~OpenWorld() {
    // A field commits when it loses the focus, which must happen while everything is still whole.
    m_debugger->sidePanel().hide();
    m_page->hide();
    m_stage.document.disconnect();
    m_stage.document.undoStack().disconnect();
    m_debugger.reset();
    for (const QWidget* widget : std::initializer_list<QWidget*>{m_problems, m_templates, m_page}) {
        delete widget;
    }
}

OpenFile::Panels OpenWorld::panels() {
    ReportPanel* conversations = m_debugger->conversationsPanel();
    Panels panels = runPanels();
    panels.insert({{DockPanel::Problems, problemsPanel(m_problems, m_stage.check.latest().problems)},
                   {DockPanel::Timeline, {conversations, tr("Conversations"), conversations->controls()}},
                   {DockPanel::Outline, {m_templates, tr("Templates")}}});
    return panels;
}

void OpenWorld::showProblems() {
    std::vector<Problem> problems = m_stage.check.latest().problems;
    for (Problem& problem : problems) {
        problem.isInOwnFile = problem.file == document().path();
    }
    m_problems->showProblems(problems);
    emit changed();
}

bool OpenWorld::select(const Problem& problem) {
    WorldDocument& document = m_stage.document;
    const int item = problem.place.item;
    if (problem.place.key == "agents" && item < std::ssize(document.file().agents)) {
        document.selectEntry(item);
    } else if (problem.place.key == "templates" && item < std::ssize(document.file().templates)) {
        document.selectTemplate(document.file().templates[item].name);
    } else {
        return false;
    }
    return true;
}

void OpenWorld::renameSelection() {
    m_debugger->inspector().focusFirstField();
}

std::optional<QString> OpenWorld::startSimulating() {
    if (!m_stage.check.checkNow(*m_page)) {
        return tr("The check was cancelled.");
    }
    std::optional<QString> obstacle = m_stage.obstacleToRunning();
    if (!obstacle) {
        m_stage.startRun();
    } else if (!m_stage.check.latest().plan && !m_stage.check.latest().problems.empty()) {
        select(m_stage.check.latest().problems.front());
    }
    return obstacle;
}

bool OpenWorld::canToggleBreakpoint() const {
    return m_page->chart().runCanvas() && m_page->chart().runCanvas()->canToggleBreakpoint();
}

void OpenWorld::toggleBreakpoint() {
    if (canToggleBreakpoint()) {
        m_page->chart().runCanvas()->toggleBreakpoint();
    }
}

Result<std::string> OpenWorld::recordScenario() {
    return recordWorldScenario(m_stage.simulator.session(), "world");
}

} // namespace statewick
