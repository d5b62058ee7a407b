#include "editor/world/agent_controls.h"

#include "core/world/world_text.h"
#include "editor/debugger/run_sections.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QToolButton>

namespace statewick {

AgentControls::AgentControls(WorldStage& stage, WorldCommands& commands, EventKeys& keys,
                             const AgentChart& chart)
    : m_stage(stage), m_name(new ElidedLabel), m_absence(plainLabel({}, "muted")),
      m_watch(iconButton("chart", tr("Watch its chart"))), m_destroy(iconButton("remove", tr("Destroy it"))),
      m_sections(new QWidget), m_stack(new QVBoxLayout(m_sections)),
      m_onlyThisAgent(new QCheckBox(tr("Pause only for this agent"))) {
    WorldSimulator& simulator = stage.simulator;
    m_name->setAccessibleName(tr("Selected agent"));
    m_name->setProperty("role", "heading");
    m_onlyThisAgent->setAccessibleName(m_onlyThisAgent->text());
    auto* heading = new QHBoxLayout;
    heading->setSpacing(0);
    heading->addWidget(m_name, 1);
    heading->addWidget(m_watch);
    heading->addWidget(m_destroy);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(m_absence);
    column->addWidget(m_sections);
    m_stack->setContentsMargins({});
    m_stack->setSpacing(0);
    for (QWidget* section :
         {makeEventSection(simulator, keys), makeTaskSection(simulator), makeValueSection(simulator),
          makePendingSection(simulator), makeWatchSection(simulator)}) {
        m_stack->addWidget(section);
    }
    m_onlyThisAgent->setStyleSheet("QCheckBox { margin-top: 6px; }");
    m_stack->addWidget(m_onlyThisAgent);

    connect(m_watch, &QToolButton::clicked, &commands, &WorldCommands::openAgent);
    connect(m_destroy, &QToolButton::clicked, this,
            [&simulator] { simulator.perform(Input::destroy(simulator.agent())); });
    connect(m_onlyThisAgent, &QCheckBox::toggled, &simulator, &WorldSimulator::setPausesOnlyForFocus);
    connect(&simulator, &RunControl::changed, this, &AgentControls::refresh);
    connect(&chart, &AgentChart::chartChanged, this,
            [this, &chart] { replaceBreakpoints(chart.document()); });
}

void AgentControls::refresh() {
    const WorldSimulator& simulator = m_stage.simulator;
    const bool isThere = simulator.focus() != nullptr;
    const QString name = toQString(simulator.agent());
    const Roster& roster = simulator.session().world().roster();
    const std::string kind = isThere ? describeKindOf(roster, roster.find(simulator.agent())) : std::string();
    const bool needsTemplate = isThere && simulator.agent() != kind;
    m_name->setWholeText(needsTemplate ? tr("%1  ·  %2").arg(name, toQString(kind)) : name);
    m_absence->setText(
        isThere ? QString() : tr("It is not in the world at this moment. Select another agent, or rewind."));
    m_absence->setHidden(isThere);
    for (QWidget* part : std::initializer_list<QWidget*>{m_watch, m_destroy, m_sections}) {
        part->setHidden(!isThere);
    }
}

void AgentControls::replaceBreakpoints(ChartDocument* document) {
    if (QWidget* old = std::exchange(m_breakpoints, nullptr)) {
        // Else its field would add what is typed in it as it loses the focus.
        for (QObject* control : old->findChildren<QObject*>()) {
            control->disconnect(old);
        }
        delete old;
    }
    if (document) {
        m_breakpoints = makeBreakpointSection(m_stage.simulator, *document);
        m_stack->insertWidget(m_stack->indexOf(m_onlyThisAgent), m_breakpoints);
        emit m_stage.simulator.breakpointsChanged();
    }
}

} // namespace statewick
