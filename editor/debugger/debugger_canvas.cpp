// What the debugger shows on the canvas, and what can be done there.
#include "editor/debugger/debugger.h"

#include "editor/canvas/canvas.h"
#include "editor/debugger/event_keys.h"
#include "editor/debugger/run_overlay.h"
#include "editor/debugger/test_runner.h"
#include "editor/debugger/tests_panel.h"
#include "editor/gestures/workbench.h"
#include "editor/theme/icons.h"

#include <QMenu>

namespace statewick {

void Debugger::connectCanvas() {
    m_keys->listenTo(m_canvas);
    m_canvas.bench().debugNoteOf = [this](const Id& id) { return noteOf(id); };
    connect(&m_canvas.bench(), &Workbench::runMenuWanted, this, &Debugger::showRunMenu);
    connect(&m_canvas, &Canvas::transitionClicked, this, [this](const Id& id) {
        // The click was to send an event, and a selection would hide how the edge is lit.
        m_document.select({});
        if (const QString obstacle = m_simulator->provoke(id); !obstacle.isEmpty()) {
            emit m_document.refused(obstacle);
        }
    });
    connect(m_simulator.get(), &Simulator::changed, this, &Debugger::showRun);
    connect(m_simulator.get(), &Simulator::breakpointsChanged, this, &Debugger::showMarks);
    connect(m_tests.get(), &TestRunner::changed, this, &Debugger::showMarks);
    connect(m_testsPanel, &TestsPanel::coverageToggled, this, &Debugger::showMarks);
}

void Debugger::showRun() {
    std::optional<RunOverlay> overlay;
    if (m_simulator->isOn()) {
        overlay = m_overlay->build(*m_simulator);
        overlay->allowsEditing = m_isEditing;
    }
    m_canvas.setRunOverlay(std::move(overlay));
}

void Debugger::showMarks() {
    DebugMarks marks;
    for (const Breakpoint& breakpoint : m_simulator->breakpoints()) {
        if (breakpoint.kind == Breakpoint::Kind::State || breakpoint.kind == Breakpoint::Kind::Transition) {
            marks.breakpoints.insert(breakpoint.subject);
        }
    }
    if (const TestRunner::Report& report = m_tests->latest(); report && m_testsPanel->showsCoverage()) {
        marks.coverage = reachOf(report->program->definition(), report->coverage);
    }
    m_canvas.setDebugMarks(std::move(marks));
}

QString Debugger::noteOf(const Id& id) const {
    const DebugMarks& marks = m_canvas.chartScene().emphasis().marks;
    QStringList lines(m_simulator->isOn() ? m_simulator->whyNot(id) : QString());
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

std::optional<Breakpoint> Debugger::selectedBreakpoint() const {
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

bool Debugger::canToggleBreakpoint() const {
    return selectedBreakpoint().has_value();
}

void Debugger::toggleBreakpoint() {
    if (const std::optional<Breakpoint> breakpoint = selectedBreakpoint()) {
        m_simulator->toggleBreakpoint(*breakpoint);
    }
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

void Debugger::showRunMenu(QPoint globalPoint) {
    auto* menu = new QMenu(&m_canvas);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const std::optional<Breakpoint> breakpoint = selectedBreakpoint()) {
        menu->addAction(icon("breakpoint"),
                        m_simulator->hasBreakpoint(*breakpoint) ? tr("Remove the Breakpoint")
                                                                : tr("Pause Here"),
                        this, &Debugger::toggleBreakpoint);
    }
    if (canStartHere()) {
        menu->addAction(icon("start-here"), tr("Start Here"), this, &Debugger::startHere);
    }
    menu->addAction(icon("design"), tr("Edit While Running"), this, [this] { setEditing(true); });
    menu->popup(globalPoint);
}

} // namespace statewick
