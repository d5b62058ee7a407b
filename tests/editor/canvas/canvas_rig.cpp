#include "tests/editor/canvas/canvas_rig.h"

#include <algorithm>

#include "editor/painting/label_choice.h"

namespace statewick::test {

CanvasRig::CanvasRig()
    : CanvasRig(chartFileOf(R"(
        `states`: [{`id`: `a`, `name`: `A`}, {`id`: `b`, `name`: `B`}, {`id`: `c`, `name`: `C`},
                   {`id`: `p`, `name`: `P`, `states`: [{`id`: `x`, `name`: `X`}, {`id`: `y`, `name`: `Y`}]}],
        `transitions`: [{`id`: `go`, `from`: `A`, `on`: `go`, `to`: `B`}],
        `layout`: {`a`: {`x`: 0, `y`: 0}, `b`: {`x`: 260, `y`: 0}, `c`: {`x`: 0, `y`: 160},
                   `p`: {`x`: 460, `y`: 60}, `x`: {`x`: 30, `y`: 60}, `y`: {`x`: 190, `y`: 190}})")) {}

CanvasRig::CanvasRig(ChartFile file) : document(std::move(file)), firstBytes(writeChart(document.chart())) {
    canvas.resize(1000, 700);
    showAndActivate(&canvas);
    canvas.setFocus();
}

QPoint CanvasRig::at(const std::string& state) const {
    return rect(state).topLeft() + QPoint(30, 18) * canvas.transform().m11();
}

void CanvasRig::enter(const QString& text) {
    typeText(&canvas, text);
    pressKey(&canvas, Qt::Key_Return);
}

bool CanvasRig::sceneIsFresh() const {
    return sceneIsRedrawnFrom({});
}

bool CanvasRig::sceneIsRedrawnFrom(const Drawing& before) const {
    const ChartScene& scene = canvas.chartScene();
    const Drawing& shown = scene.shown();
    WorkProgress progress;
    const Drawing fresh =
        redrawChart(document.index(), shown.page, LabelChoice::shared().detail(), before, progress);
    return shown.states == fresh.states && shown.transitions == fresh.transitions &&
           shown.notes == fresh.notes && scene.sketch().arrows.empty() && !scene.sketch().marquee &&
           scene.emphasis().target.empty();
}

bool CanvasRig::isUntouched() {
    return writeChart(document.chart()) == firstBytes && document.undoStack().index() == 0 &&
           !document.isModified() && sceneIsFresh() && !field();
}

bool CanvasRig::undoesInOneStep() {
    if (document.undoStack().count() != 1 || !sceneIsFresh()) {
        return false;
    }
    document.undoStack().undo();
    return isUntouched();
}

} // namespace statewick::test
