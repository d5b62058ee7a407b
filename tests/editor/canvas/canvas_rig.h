#pragma once

#include "core/chart/chart_writer.h"
#include "editor/painting/chart_scene.h"
#include "editor/widgets/text_field.h"
#include "tests/editor/support/input.h"
#include "tests/editor/support/on_canvas.h"
#include "tests/support/charts.h"

namespace statewick::test {

/// A document on a canvas that is shown and takes keys.
struct CanvasRig {
    /// Two cards joined by `go`, a third below, and a container of two.
    CanvasRig();
    explicit CanvasRig(ChartFile file);

    QWidget* view() { return canvas.viewport(); }
    Id id(const std::string& state) const { return idOf(document.chart(), state); }
    bool has(const std::string& path) const { return document.index().tree().atPath(path) != noState; }
    const State& state(const std::string& reference) const {
        return *document.index().findState(id(reference));
    }
    QRect rect(const std::string& state) const { return rectOn(canvas, id(state)); }
    /// On a state's name.
    QPoint at(const std::string& state) const;
    QPoint handle(const std::string& state) const { return connectHandleOn(canvas, id(state)); }
    /// Empty canvas, in the default chart.
    QPoint nowhere() const { return rect("B").center() + QPoint(0, 330); }
    const Transition& lastTransition() const { return *document.chart().transitions->back(); }

    /// The field that is open for typing, if any.
    TextField* field() const { return qobject_cast<TextField*>(canvas.focusWidget()); }
    void enter(const QString& text);

    /// Whether the scene shows exactly what a new one would.
    bool sceneIsFresh() const;
    /// The same, but for the routes that an edit may keep from `before`.
    bool sceneIsRedrawnFrom(const Drawing& before) const;
    bool isUntouched();
    /// Whether there is one undo step, and undoing it gives the first bytes.
    bool undoesInOneStep();

    ChartDocument document;
    Canvas canvas{document};
    std::string firstBytes;
};

} // namespace statewick::test
