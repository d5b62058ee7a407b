#include "editor/debugger/run_canvas.h"

#include "editor/canvas/canvas.h"
#include "editor/gestures/workbench.h"
#include "editor/theme/icons.h"

#include <QMenu>

namespace statewick {
namespace {

/// What an included chart holds cannot be selected, so the pointer says what is meant.
std::optional<Breakpoint> breakpointUnderPointer(const Workbench& bench, QPoint globalPoint) {
    const Hit hit = bench.hitAt(bench.view.mapToScene(bench.view.viewport()->mapFromGlobal(globalPoint)));
    if (hit.isTransition()) {
        return Breakpoint{Breakpoint::Kind::Transition, hit.id};
    }
    if (hit.isState() && !isHistory(bench.index().findState(hit.id)->kind)) {
        return Breakpoint{Breakpoint::Kind::State, hit.id};
    }
    return std::nullopt;
}

} // namespace

RunCanvas::RunCanvas(RunControl& simulator, ChartDocument& document, Canvas& canvas)
    : m_simulator(simulator), m_document(document), m_canvas(canvas), m_innerStates(canvas) {
    canvas.bench().debugNoteOf = [this](const Id& id) { return noteOf(id); };
    connect(&canvas.bench(), &Workbench::runMenuWanted, this, &RunCanvas::showMenu);
    connect(&canvas, &Canvas::transitionClicked, this, [this](const Id& id) {
        // The click was to send an event, and a selection would hide how the edge is lit.
        m_document.select({});
        if (const QString obstacle = m_simulator.triggerTransition(id); !obstacle.isEmpty()) {
            emit m_document.refused(obstacle);
        }
    });
    connect(&simulator, &RunControl::started, this, [this] { m_overlay.reset(); });
    connect(&simulator, &RunControl::stopped, this, &RunCanvas::showRun);
    connect(&simulator, &RunControl::changed, this, &RunCanvas::showRun);
    connect(&simulator, &RunControl::breakpointsChanged, this, &RunCanvas::showMarks);
    showRun();
    showMarks();
}

void RunCanvas::setEditing(bool isEditing) {
    if (std::exchange(m_isEditing, isEditing) != isEditing) {
        showRun();
    }
}

void RunCanvas::setCoverage(std::unordered_map<Id, DebugMarks::Reach> coverage) {
    m_coverage = std::move(coverage);
    showMarks();
}

bool RunCanvas::isInChart(const Element& element) const {
    return m_document.index().findState(element.id) || m_document.index().findTransition(element.id);
}

void RunCanvas::show(const Element& element) {
    if (isInChart(element)) {
        m_document.select({element});
        m_canvas.reveal(element);
    } else if (const StateIndex includer = includerOfPage(m_document.index(), m_document.path(), element.id);
               includer != noState) {
        m_canvas.bench().openPage(m_document.index().state(includer).id);
    }
}

void RunCanvas::showRun() {
    std::optional<RunOverlay> overlay;
    if (const MachineView* focus = m_simulator.focus()) {
        if (std::exchange(m_shownProgram, focus->machine().sharedProgram()) !=
            focus->machine().sharedProgram()) {
            m_overlay.reset();
        }
        overlay = m_overlay.build(m_simulator);
        overlay->allowsEditing = m_isEditing;
    } else if (m_simulator.isOfAWorld()) {
        // Nothing is lit, but the chart stays locked.
        overlay = RunOverlay();
    }
    m_canvas.setRunOverlay(std::move(overlay));
    m_innerStates.follow(m_simulator.focus() ? &m_simulator.focus()->machine() : nullptr);
}

void RunCanvas::showMarks() {
    DebugMarks marks{{}, m_coverage};
    for (const Breakpoint& breakpoint : m_simulator.breakpoints()) {
        if (breakpoint.kind == Breakpoint::Kind::State || breakpoint.kind == Breakpoint::Kind::Transition) {
            marks.breakpoints.insert(breakpoint.subject);
        }
    }
    m_canvas.setDebugMarks(std::move(marks));
}

QString RunCanvas::noteOf(const Id& id) const {
    const DebugMarks& marks = m_canvas.chartScene().emphasis().marks;
    QStringList lines(m_simulator.focus() ? m_simulator.whyNot(id) : QString());
    if (const QString inner = m_innerStates.textOn(id); !inner.isEmpty()) {
        lines.append(tr("Now in %1.").arg(inner));
    }
    if (marks.breakpoints.contains(id)) {
        lines.append(tr("A run pauses here."));
    }
    if (const auto found = marks.coverage.find(id); found != marks.coverage.end()) {
        const QStringList words{tr("A scenario covers this."),
                                tr("Scenarios take this from only some of its sources."),
                                tr("No scenario covers this.")};
        lines.append(words[static_cast<int>(found->second)]);
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

std::optional<Breakpoint> RunCanvas::selectedBreakpoint() const {
    const Element element = m_document.selection().size() == 1 ? m_document.selection().front() : Element();
    if (element.kind == Element::Kind::Transition) {
        return Breakpoint{Breakpoint::Kind::Transition, element.id};
    }
    // A history is never entered.
    if (element.kind == Element::Kind::State && !isHistory(m_document.index().findState(element.id)->kind)) {
        return Breakpoint{Breakpoint::Kind::State, element.id};
    }
    if (element.kind == Element::Kind::Declaration && element.declarationKind == DeclarationKind::Event) {
        return Breakpoint{Breakpoint::Kind::Event,
                          m_document.chart().declared(DeclarationKind::Event)[element.index].name};
    }
    return std::nullopt;
}

void RunCanvas::toggleBreakpoint() {
    if (const std::optional<Breakpoint> breakpoint = selectedBreakpoint()) {
        m_simulator.toggleBreakpoint(*breakpoint);
    }
}

void RunCanvas::showMenu(QPoint globalPoint) {
    auto* menu = new QMenu(&m_canvas);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Workbench& bench = m_canvas.bench();
    if (const std::optional<Breakpoint> breakpoint = bench.live.includedFile().empty()
                                                         ? selectedBreakpoint()
                                                         : breakpointUnderPointer(bench, globalPoint)) {
        menu->addAction(icon("breakpoint"),
                        m_simulator.hasBreakpoint(*breakpoint) ? tr("Remove the Breakpoint")
                                                               : tr("Pause Here"),
                        this, [this, chosen = *breakpoint] { m_simulator.toggleBreakpoint(chosen); });
    }
    emit menuOpening(*menu);
    menu->popup(globalPoint);
}

} // namespace statewick
