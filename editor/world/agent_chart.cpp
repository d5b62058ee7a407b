#include "editor/world/agent_chart.h"

#include "core/files/read_file.h"
#include "editor/canvas/canvas.h"
#include "editor/document/opening.h"
#include "editor/gestures/workbench.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QLabel>
#include <QMenu>
#include <QScopedValueRollback>

namespace statewick {

struct AgentChart::Shown {
    Shown(std::string name, DraftedFile file, WorldSimulator& simulator)
        : templateName(std::move(name)), document(std::move(file)), canvas(document),
          runCanvas(simulator, document, canvas) {}

    std::string templateName;
    ChartDocument document;
    Canvas canvas;
    RunCanvas runCanvas;
};

AgentChart::AgentChart(WorldStage& stage, WorldCommands& commands)
    : m_stage(stage), m_commands(commands), m_message(plainLabel({}, "muted")) {
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setMargin(16);
    addWidget(m_message);
    connect(&stage.simulator, &RunControl::stopped, this, &AgentChart::follow);
    connect(&stage.simulator, &WorldSimulator::templateChanged, this, &AgentChart::follow);
    connect(&stage.check, &LiveWorldCheck::finished, this, &AgentChart::follow);
    connect(&stage.document, &WorldDocument::selectionChanged, this, [this] {
        if (!m_stage.simulator.isOn()) {
            follow();
        }
    });
    follow();
}

AgentChart::~AgentChart() = default;

ChartDocument* AgentChart::document() const {
    return m_shown ? &m_shown->document : nullptr;
}

Canvas* AgentChart::canvas() const {
    return m_shown ? &m_shown->canvas : nullptr;
}

RunCanvas* AgentChart::runCanvas() const {
    return m_shown ? &m_shown->runCanvas : nullptr;
}

std::string AgentChart::templateName() const {
    return m_shown ? m_shown->templateName : std::string();
}

void AgentChart::setShownWithoutARun(bool isShown) {
    m_isShownWithoutARun = isShown;
    follow();
}

std::string AgentChart::wantedTemplate() const {
    const WorldDocument& document = m_stage.document;
    if (m_stage.simulator.isOn()) {
        return m_stage.simulator.templateName();
    }
    if (!m_isShownWithoutARun || document.file().templates.empty()) {
        return {};
    }
    if (const int entry = document.selectedEntry(); entry >= 0) {
        return document.file().agents[entry].templateName;
    }
    return document.selectedTemplate().empty() ? document.file().templates.front().name
                                               : document.selectedTemplate();
}

void AgentChart::follow() {
    WorldSimulator& simulator = m_stage.simulator;
    const std::string wanted = wantedTemplate();
    const std::string path = m_stage.chartPathOf(wanted);
    if (m_isReading) {
        return;
    }
    if (path.empty()) {
        return replace(nullptr, tr("While the world runs, the selected agent's chart shows here, live."));
    }
    const QScopedValueRollback reading(m_isReading, true);
    const auto openCharts = m_stage.check.openCharts().find(canonicalPath(path));
    std::optional<Result<DraftedFile>> file = openCharts == m_stage.check.openCharts().end()
                                                  ? readForEditing(*this, path)
                                                  : Result<DraftedFile>(openCharts->second);
    if (!file || !*file) {
        return replace(nullptr,
                       file ? tr("This chart cannot be drawn: %1").arg(toQString(file->error().message))
                            : QString());
    }
    if (!m_shown || m_shown->templateName != wanted || m_shown->document.chart() != (*file)->file.chart) {
        replace(std::make_unique<Shown>(wanted, std::move(**file), simulator));
    }
}

void AgentChart::replace(std::unique_ptr<Shown> next, const QString& inItsPlace) {
    m_message->setText(inItsPlace);
    if (next) {
        next->canvas.setAccessibleName(tr("Live chart"));
        setCurrentIndex(addWidget(&next->canvas));
        connect(&next->document, &ChartDocument::refused, &m_stage.document, &WorldDocument::refused);
        connect(&next->document, &ChartDocument::selectionChanged, this, &AgentChart::selectionChanged);
        Workbench& bench = next->canvas.bench();
        connect(&bench, &Workbench::fileWanted, &m_commands, &WorldCommands::fileWanted);
        connect(&m_stage.check, &LiveWorldCheck::finished, &bench.live, &LiveDrawing::rereadIncluded);
        connect(&next->runCanvas, &RunCanvas::menuOpening, this, [this](QMenu& menu) {
            menu.addAction(icon("chart"), tr("Edit This Chart"), &m_commands, &WorldCommands::openChart);
        });
    }
    std::unique_ptr<Shown> leaving = std::exchange(m_shown, std::move(next));
    emit chartChanged();
    if (leaving) {
        // A click on this very canvas may have led to a breakpoint in another chart.
        m_stage.simulator.disconnect(&leaving->runCanvas);
        removeWidget(&leaving->canvas);
        leaving->canvas.hide();
        m_leaving.push_back(std::move(leaving));
        QTimer::singleShot(0, this, [this] { m_leaving.clear(); });
    }
}

} // namespace statewick
