#include "editor/commands/gesture_help.h"

#include "editor/commands/canvas_keys.h"
#include "editor/commands/command.h"

#include <QCoreApplication>

namespace statewick {
namespace {

class GestureSheet {
    Q_DECLARE_TR_FUNCTIONS(GestureSheet)

public:
    GestureSheet() {
        addDrawing();
        addArranging();
        addMovingAbout();
        addKeys();
    }

    std::vector<GestureHelp> rows;

private:
    void add(const QString& what, const QString& how) { rows.push_back({m_section, what, how}); }

    void addDrawing() {
        m_section = tr("Drawing with the mouse");
        add(tr("Add a state"), tr("Double-click the canvas"));
        add(tr("Connect"), tr("Drag a state's arrow, or Shift-drag"));
        add(tr("Connect to a new state"), tr("Drop the arrow on empty canvas"));
        add(tr("Add a source to a transition"), tr("Drop the arrow on its label"));
        add(tr("Make an exception to Any"), tr("Drop the arrow on its label"));
        add(tr("Change a source or a target"), tr("Select the transition, and drag an end"));
        add(tr("Bend a line"), tr("Drag it"));
        add(tr("Remove a bend"), tr("Double-click it"));
        add(tr("Edit a name, a label or a note"), tr("Double-click it"));
    }

    void addArranging() {
        m_section = tr("Arranging with the mouse");
        add(tr("Select several"), tr("Drag on the canvas, or Shift-click"));
        add(tr("Select several inside a parent"), tr("Ctrl-drag"));
        add(tr("Nest a state"), tr("Drop it on another"));
        add(tr("Move without snapping or nesting"), tr("Hold Alt while you drag"));
        add(tr("Resize"), tr("Select it, and drag its border"));
        add(tr("Cancel a drag"), tr("Esc"));
    }

    void addMovingAbout() {
        m_section = tr("Moving about");
        add(tr("Zoom"), tr("Wheel, or pinch"));
        add(tr("Pan"), tr("Middle-, right- or Space-drag"));
        add(tr("Frame the selection"), tr("F"));
        add(tr("Frame everything"), tr("A"));
    }

    void addKeys() {
        m_section = tr("Keys on the canvas");
        add(tr("Select a neighbour"), tr("Alt+Arrows"));
        add(tr("Add a neighbour to the selection"), tr("Alt+Shift+Arrows"));
        add(tr("Move"), tr("Arrows; finely with Shift"));
        add(tr("Resize, or bend a transition"), tr("Ctrl+Arrows; finely with Shift"));
        add(tr("Edit a name, a label or a note"), tr("Enter"));
        add(tr("Finish a note"), tr("Ctrl+Enter"));
        for (const CanvasKey& listed : canvasKeys()) {
            add(QString(findCommand(listed.command)->text).remove('&').remove(u'…'),
                QKeySequence(listed.key).toString(QKeySequence::NativeText));
        }
    }

    QString m_section;
};

} // namespace

std::vector<GestureHelp> canvasGestureHelp() {
    return GestureSheet().rows;
}

} // namespace statewick
