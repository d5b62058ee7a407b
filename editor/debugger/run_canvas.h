#pragma once

#include "core/chart/place.h"
#include "editor/debugger/inner_state_marks.h"
#include "editor/debugger/run_overlay.h"

class QMenu;

namespace statewick {

class Canvas;
class ChartDocument;

/// Shows a run on a canvas, and lets the designer send events and set breakpoints there.
class RunCanvas : public QObject {
    Q_OBJECT

public:
    RunCanvas(RunControl& simulator, ChartDocument& document, Canvas& canvas);

    /// Whether a click edits the chart while there is a run.
    void setEditing(bool isEditing);
    void setCoverage(std::unordered_map<Id, DebugMarks::Reach> coverage);
    /// Selects it and brings it into view. For one of an included chart, it opens the page of that chart.
    void show(const Element& element);
    bool isInChart(const Element& element) const;

    // These act on the selection.
    bool canToggleBreakpoint() const { return selectedBreakpoint().has_value(); }
    void toggleBreakpoint();

signals:
    /// The run's context menu is about to open, and listeners may add to it.
    void menuOpening(QMenu& menu);

private:
    void showRun();
    void showMarks();
    void showMenu(QPoint globalPoint);
    std::optional<Breakpoint> selectedBreakpoint() const;
    QString noteOf(const Id& id) const;

    RunControl& m_simulator;
    ChartDocument& m_document;
    Canvas& m_canvas;
    RunOverlayBuilder m_overlay;
    InnerStateMarks m_innerStates;
    std::shared_ptr<const Program> m_shownProgram;
    std::unordered_map<Id, DebugMarks::Reach> m_coverage;
    bool m_isEditing = false;
};

} // namespace statewick
