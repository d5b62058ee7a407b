#include "app/desktop/open_chart.h"

#include "app/desktop/chart_verifying.h"
#include "core/chart/relocation.h"
#include "core/debug/recording.h"
#include "editor/assist/code_context.h"
#include "editor/canvas/canvas.h"
#include "editor/debugger/simulator.h"
#include "editor/debugger/stand_in_choice.h"
#include "editor/debugger/test_runner.h"
#include "editor/debugger/tests_panel.h"
#include "editor/display/problem_display.h"
#include "editor/document/clipboard.h"
#include "editor/gestures/workbench.h"
#include "editor/inspector/inspector.h"
#include "editor/panels/losses_panel.h"
#include "editor/panels/outline_panel.h"
#include "editor/panels/problems_panel.h"
#include "editor/table/transitions_panel.h"
#include "editor/tuning/tuning_panel.h"
#include "editor/verifier/verifier_panel.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {

OpenChart::OpenChart(OpenedChart opened)
    : m_document(std::move(opened.drafted)), m_check(m_document), m_canvas(new Canvas(m_document)),
      m_outline(new OutlinePanel(m_document, m_check)), m_inspector(new Inspector(m_document, m_check)),
      m_problems(new ProblemsPanel(m_document, m_check)),
      m_transitions(new TransitionsPanel(m_document, m_check)),
      m_tuning(new TuningPanel(m_document, m_check)),
      m_debugger(std::make_unique<Debugger>(m_document, m_check, *m_canvas, m_inspector)) {
    m_verifying = std::make_unique<ChartVerifying>(*this, *m_outline);
    connect(&m_document, &ChartDocument::importWanted, this, &OpenFile::importWanted);
    connect(&m_check, &LiveCheck::finished, this, &OpenFile::changed);
    connect(m_debugger.get(), &Debugger::modeChanged, this, &OpenFile::changed);
    connect(m_debugger.get(), &Debugger::logWanted, this, &RunnableFile::logWanted);
    connectTests();
    m_debugger->standInChoice().isOfAnExample = [this] { return needsName(); };
    connect(&m_debugger->standInChoice(), &StandInChoice::fileWanted, this, &OpenFile::fileWanted);
    connect(&m_check, &LiveCheck::finished, &m_canvas->bench().live, &LiveDrawing::rereadIncluded);
    connect(&m_canvas->bench().live, &LiveDrawing::pageChanged, this, &OpenFile::changed);
    connect(&m_canvas->bench(), &Workbench::fileWanted, this, &OpenFile::fileWanted);
    connect(m_outline, &OutlinePanel::fileWanted, this, &OpenFile::fileWanted);
    connect(m_outline, &OutlinePanel::elementChosen, this, &OpenChart::show);
    connect(m_outline, &OutlinePanel::elementOpened, this,
            [this](const Element& element) { edit({element}); });
    connect(m_problems, &ProblemsPanel::problemChosen, this, &OpenChart::showProblem);
    connect(m_problems, &ProblemsPanel::problemOpened, this, &OpenChart::openProblem);
    connect(&CodeContext::of(m_document), &CodeContext::placeWanted, this, &OpenChart::edit);
    connect(m_transitions, &TransitionsPanel::elementChosen, m_canvas, &Canvas::reveal);
    connect(m_debugger.get(), &Debugger::placeWanted, this, &OpenChart::edit);
    connect(m_debugger.get(), &Debugger::modeChanged, this,
            [this] { m_transitions->setReadOnly(isLocked()); });
    if (!opened.origin) {
        return;
    }
    m_document.setImportedFrom(opened.origin->path,
                               opened.origin->machines.empty() ? "" : m_document.chart().name);
    if (opened.origin->path.empty()) {
        // There is no file to import it from again.
        m_document.undoStack().resetClean();
    }
    if (!opened.origin->losses.empty()) {
        m_losses = new LossesPanel(opened.origin->losses);
        connect(m_losses, &LossesPanel::problemChosen, this,
                [this](const Problem& loss) { show(loss.anchor); });
        connect(m_losses, &LossesPanel::problemOpened, this, &OpenChart::openProblem);
    }
}

OpenChart::~OpenChart() {
    delete m_losses;
    const std::vector<QWidget*> widgets{m_verifying->panel(), m_transitions, m_tuning, m_outline,
                                        m_problems,           m_canvas};
    // A field commits when it loses the focus, which must happen while everything is still whole.
    sidePanel().hide();
    for (QWidget* widget : widgets) {
        widget->hide();
    }
    m_document.disconnect();
    m_document.undoStack().disconnect();
    m_debugger.reset();
    for (const QWidget* widget : widgets) {
        delete widget;
    }
}

QWidget* OpenChart::page() const {
    return m_canvas;
}

OpenFile::Panels OpenChart::panels() {
    ReportPanel* timeline = m_debugger->timelinePanel();
    VerifierPanel* verifier = m_verifying->panel();
    Panels panels = runPanels();
    panels.insert(
        {{DockPanel::Problems, problemsPanel(m_problems, m_check.latest().problems)},
         {DockPanel::Timeline, {timeline, tr("Timeline"), timeline->controls()}},
         {DockPanel::Transitions, {m_transitions, tr("Transitions"), m_transitions->controls()}},
         {DockPanel::Tuning, {m_tuning, tr("Tuning"), m_tuning->controls()}},
         {DockPanel::Verifier, {verifier, verifier->title(), verifier->controls(), verifier->mark()}},
         {DockPanel::Outline, {m_outline, tr("Outline"), nullptr, {}, isLocked()}}});
    if (m_losses) {
        panels[DockPanel::Losses] = {m_losses, tr("Import losses (%1)").arg(m_losses->lossCount()), nullptr,
                                     severityIcon(Severity::Warning)};
    }
    return panels;
}

Result<LiveCheck::Outcome, QString> OpenChart::compileForUse() {
    LiveCheck::Outcome outcome = m_check.checkNow(*m_canvas);
    if (!outcome) {
        return tr("The check was cancelled.");
    }
    if (outcome->has(Severity::Error)) {
        const Problem first = outcome->problems.front();
        show(first.anchor);
        return tr("Mend the errors first. %1: %2").arg(toQString(first.where), toQString(first.message));
    }
    if (outcome->isModule()) {
        return tr("This chart has no states yet. Double-click the canvas to add one.");
    }
    return outcome;
}

std::optional<QString> OpenChart::startSimulating() {
    const Result<LiveCheck::Outcome, QString> compiled = compileForUse();
    if (!compiled) {
        return compiled.error();
    }
    m_document.select({});
    simulator().start(std::make_shared<Program>((*compiled)->definition));
    return std::nullopt;
}

RunControl& OpenChart::runControl() {
    return simulator();
}

Result<std::string> OpenChart::recordScenario() {
    if (simulator().standInOfRun()) {
        return Error{tr("A scenario has no stand-in, so it cannot hold this run. Start again without one, "
                        "and record that run.")
                         .toStdString()};
    }
    return statewick::recordScenario(simulator().session(), "chart");
}

void OpenChart::recheckOtherFiles() {
    const bool isFirstCheckRunning = m_check.latest().files.empty();
    if (!isFirstCheckRunning && namesOtherFiles(m_document.chart())) {
        m_check.recheck();
    } else if (m_check.isCurrent()) {
        m_debugger->tests().run();
    }
}

void OpenChart::offerCharts(const OpenChartFiles& open) {
    m_debugger->standInChoice().offerCharts(open);
}

void OpenChart::finishTyping() {
    m_canvas->bench().finishTyping();
    m_transitions->finishTyping();
    m_tuning->finishTyping();
}

QRect OpenChart::placeOfSelection() const {
    if (m_document.selection().empty()) {
        return {};
    }
    const QRectF box = m_canvas->chartScene().boxOf(m_document.selection().back().id);
    QRect place = m_canvas->viewportTransform().mapRect(box).toRect();
    // Of a large state, the part with its name is enough.
    constexpr int mostHeight = 60;
    place.setHeight(std::min(place.height(), mostHeight));
    return place;
}

bool OpenChart::canDuplicateSelection() const {
    return canCopySelection(m_document) && !isLocked();
}

void OpenChart::duplicateSelection() {
    statewick::duplicateSelection(m_document);
    m_canvas->revealSelection();
}

void OpenChart::zoomBy(double factor) {
    m_canvas->zoomBy(factor);
}

void OpenChart::fitAll() {
    m_canvas->fitAll();
}

void OpenChart::deleteSelection() {
    if (!m_outline->removeSelectedDeclaration()) {
        m_canvas->deleteSelection();
    }
}

void OpenChart::renameSelection() {
    const std::vector<Element>& selection = m_document.selection();
    if (selection.size() == 1 && selection.front().id.empty()) {
        edit({selection.front()});
    } else {
        m_canvas->editSelection();
    }
}

void OpenChart::show(const Element& element) {
    m_document.select({element});
    m_canvas->reveal(element);
    if (element.kind == Element::Kind::Variant) {
        emit panelWanted(DockPanel::Tuning);
        m_tuning->reveal({element});
    }
}

void OpenChart::showProblem(const Problem& problem) {
    show(problem.anchor);
    if (problem.isInOwnFile && problem.anchor.kind == Element::Kind::Variant) {
        m_tuning->reveal(problem.place);
    }
}

void OpenChart::edit(const Place& place) {
    if (place.element.kind == Element::Kind::Variant && place.key == "values") {
        show(place.element);
        m_tuning->reveal(place);
        return m_tuning->setFocus();
    }
    sidePanel().setEditing(true);
    emit panelWanted(DockPanel::Side);
    show(place.element);
    m_inspector->edit(place);
}

void OpenChart::openProblem(const Problem& problem) {
    if (problem.isInOwnFile) {
        edit(problem.place);
    } else {
        emit fileWanted(toQString(problem.file));
    }
}

} // namespace statewick
