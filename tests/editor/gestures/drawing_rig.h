#pragma once

#include "tests/editor/canvas/canvas_rig.h"

class QPlainTextEdit;

namespace statewick::test {

/// A canvas with the shortcuts that the window would give it, and ways to use its menus and grips.
struct DrawingRig : CanvasRig {
    DrawingRig();
    /// The states of the default chart, with these transitions and further entries of `layout`.
    explicit DrawingRig(const std::string& transitions, const std::string& layout = {});
    explicit DrawingRig(ChartFile file);

    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) { pressKey(view(), key, modifiers); }
    /// Right-clicks, and clicks the entries with these texts in turn. False if one is missing.
    bool choose(QPoint at, const QStringList& texts);
    /// Types into the list that is open, and presses Enter. False if none is.
    bool pick(const QString& text);
    /// Presses Esc in the menu or list that is open. False if none is.
    bool dismissPopup();
    /// Clicks the first, and Shift-clicks the rest.
    void select(const std::vector<QPoint>& points);

    std::vector<Id> selected() const;
    const Transition& transition(const Id& id) const { return *document.index().findTransition(id); }
    /// The ids of the transitions, in order of priority.
    std::vector<Id> order() const;
    Placement placement(const Id& id) const;
    const Sketch& sketch() const { return canvas.chartScene().sketch(); }

    QPoint label(const Id& transition) const { return rectOn(canvas, transition).center(); }
    /// Of the selected transition's line to or from a state.
    QPoint endGrip(const Id& state, bool isTarget);
    QRect noteRect(const Id& note) const;
    QPlainTextEdit* noteField() const;

    QStringList refusals;

private:
    void addShortcuts();
};

} // namespace statewick::test
