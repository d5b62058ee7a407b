#include "editor/commands/canvas_keys.h"

#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/edits/resize_edits.h"
#include "core/drawing/edits/route_edits.h"
#include "editor/commands/command.h"
#include "editor/commands/selection_moves.h"
#include "editor/gestures/edit_commands.h"

#include <QKeyEvent>

#include <algorithm>

namespace statewick {
namespace {

constexpr int nudgeStep = 8;
constexpr int scrollStep = 40;

/// Presses in a row on the same selection are one undo step.
QString keyRunOf(const Workbench& bench, QString action) {
    for (const Element& element : bench.document.selection()) {
        action += ' ' + QString::fromStdString(element.id);
    }
    return action;
}

void nudge(Workbench& bench, Point by) {
    bench.document.tryApply(
        Workbench::tr("Move"),
        withDropped(bench.index(), bench.drawing(), bench.selectedIds(), by, std::nullopt),
        keyRunOf(bench, "nudge"));
}

/// Moves the bottom right corner of what was selected last.
void stretch(Workbench& bench, Point by) {
    const Id id = bench.document.selection().back().id;
    const std::optional<Rect> box = resizableBox(bench.index(), bench.drawing(), id);
    if (!box) {
        return;
    }
    const Rect innermost = innermostSides(bench.index(), bench.drawing(), id);
    const Rect stretched{box->left, box->top, std::max(box->right + by.x, innermost.right),
                         std::max(box->bottom + by.y, innermost.bottom)};
    if (stretched != *box) {
        bench.document.apply(Workbench::tr("Resize"),
                             withResized(bench.index(), bench.drawing(), id, stretched),
                             keyRunOf(bench, "stretch"));
    }
}

/// Moves the last bend of the first line that meets a state. One that has none is bent in its middle.
void bendLine(Workbench& bench, const TransitionShape& shape, Point by) {
    const auto line =
        std::ranges::find_if(shape.lines, [](const LineShape& each) { return !each.state.empty(); });
    if (line == shape.lines.end()) {
        return;
    }
    std::vector<Point> bends = line->bends;
    if (bends.empty()) {
        const std::size_t middle = line->points.size() / 2;
        bends.push_back(Rect::between(line->points[middle - 1], line->points[middle]).centre());
    }
    bends.back() = bends.back() + by;
    Chart chart = bench.document.chart();
    setBends(chart.layout, bench.index(), bench.drawing(), {shape.id, line->state, line->isArrow}, bends);
    bench.document.apply(Workbench::tr("Bend"), std::move(chart), keyRunOf(bench, "bend"));
}

void runArrowKey(Workbench& bench, Point direction, Qt::KeyboardModifiers modifiers) {
    const bool hasShift = modifiers.testFlag(Qt::ShiftModifier);
    const int step = hasShift ? 1 : nudgeStep;
    const Point by{direction.x * step, direction.y * step};
    if (modifiers.testFlag(Qt::AltModifier)) {
        selectNeighbour(bench, direction, hasShift);
    } else if (bench.selectedIds().empty() || !bench.canEdit()) {
        bench.camera.panBy(QPoint(direction.x, direction.y) * -scrollStep);
    } else if (!modifiers.testFlag(Qt::ControlModifier)) {
        nudge(bench, by);
    } else if (const TransitionShape* shape =
                   bench.scene.transitionShape(bench.document.selection().back().id)) {
        bendLine(bench, *shape, by);
    } else {
        stretch(bench, by);
    }
}

bool runListedKey(Workbench& bench, const QKeyEvent& event) {
    const QKeyCombination pressed(event.modifiers() & ~Qt::KeypadModifier, static_cast<Qt::Key>(event.key()));
    const auto listed = std::ranges::find(canvasKeys(), pressed, &CanvasKey::key);
    if (listed == canvasKeys().end()) {
        return false;
    }
    if (const Command& command = *findCommand(listed->command); command.isEnabled(bench)) {
        command.run(bench);
    }
    return true;
}

} // namespace

const std::vector<CanvasKey>& canvasKeys() {
    static const std::vector<CanvasKey> keys{{Qt::Key_N, "add-state"},
                                             {Qt::SHIFT | Qt::Key_N, "add-child"},
                                             {Qt::Key_O, "add-note"},
                                             {Qt::Key_C, "connect"},
                                             {Qt::SHIFT | Qt::Key_C, "connect-new"},
                                             {Qt::Key_W, "add-wildcard"},
                                             {Qt::Key_S, "add-source"},
                                             {Qt::SHIFT | Qt::Key_S, "change-source"},
                                             {Qt::Key_T, "change-target"},
                                             {Qt::Key_X, "toggle-exception"},
                                             {Qt::Key_I, "make-initial"},
                                             {Qt::Key_K, "change-kind"},
                                             {Qt::Key_P, "move-into"},
                                             {Qt::Key_E, "extend-selection"},
                                             {Qt::Key_PageUp, "select-parent"},
                                             {Qt::Key_PageDown, "select-inside"}};
    return keys;
}

bool runKeyCommand(Workbench& bench, const QKeyEvent& event) {
    static const QHash<int, Point> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event.key();
    if (!bench.view.hasFocus()) {
        // What the text field has no use for, such as Up, still comes here.
        return false;
    }
    if (event.matches(QKeySequence::SelectAll)) {
        selectEverything(bench);
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        deleteSelected(bench);
    } else if (key == Qt::Key_F2 || key == Qt::Key_Return || key == Qt::Key_Enter) {
        editSelected(bench);
    } else if (key == Qt::Key_Escape) {
        bench.document.select({});
    } else if (arrows.contains(key)) {
        runArrowKey(bench, arrows[key], event.modifiers());
    } else {
        return runListedKey(bench, event);
    }
    return true;
}

} // namespace statewick
