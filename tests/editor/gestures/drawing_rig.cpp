#include "tests/editor/gestures/drawing_rig.h"

#include "core/chart/edits/placement_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "editor/commands/command.h"
#include "editor/gestures/grips.h"
#include "editor/painting/painting.h"

#include <QApplication>
#include <QMenu>
#include <QPlainTextEdit>

#include <algorithm>

namespace statewick::test {
namespace {

ChartFile defaultChartWith(const std::string& transitions, const std::string& layout) {
    Chart chart = CanvasRig().document.chart();
    const Chart extra =
        chartOf("`states`: [], `transitions`: [" + transitions + "], `layout`: {" + layout + "}");
    chart.transitions = extra.transitions;
    for (const Id& id : extra.layout.ids()) {
        chart.layout.set(id, placementIn(extra.layout, id));
    }
    return {chart};
}

} // namespace

DrawingRig::DrawingRig() {
    addShortcuts();
}

DrawingRig::DrawingRig(const std::string& transitions, const std::string& layout)
    : DrawingRig(defaultChartWith(transitions, layout)) {}

DrawingRig::DrawingRig(ChartFile file) : CanvasRig(std::move(file)) {
    addShortcuts();
}

void DrawingRig::addShortcuts() {
    QObject::connect(&document, &ChartDocument::refused, &canvas,
                     [this](const QString& reason) { refusals.append(reason); });
    for (const Command& command : canvasCommands()) {
        auto* action = new QAction(&canvas);
        action->setShortcuts(command.keys);
        canvas.addAction(action);
        QObject::connect(action, &QAction::triggered, &canvas, [this, command] {
            if (command.isEnabled(canvas.bench())) {
                command.run(canvas.bench());
            }
        });
    }
}

bool DrawingRig::choose(QPoint at, const QStringList& texts) {
    click(view(), at, {}, Qt::RightButton);
    for (const QString& text : texts) {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        const QList<QAction*> actions = menu ? menu->actions() : QList<QAction*>();
        const auto action = std::ranges::find(
            actions, text, [](const QAction* each) { return each->text().section('\t', 0, 0); });
        if (action == actions.end()) {
            dismissPopup();
            return false;
        }
        click(menu, menu->actionGeometry(*action).center());
    }
    // Offscreen, a popup takes the activation and does not give it back.
    if (!QApplication::activePopupWidget()) {
        showAndActivate(&canvas);
    }
    return true;
}

bool DrawingRig::pick(const QString& text) {
    QWidget* popup = QApplication::activePopupWidget();
    if (!popup) {
        return false;
    }
    typeText(popup, text);
    pressKey(popup, Qt::Key_Return);
    QCoreApplication::processEvents();
    if (!QApplication::activePopupWidget()) {
        showAndActivate(&canvas);
    }
    return true;
}

bool DrawingRig::dismissPopup() {
    QWidget* popup = QApplication::activePopupWidget();
    if (popup) {
        pressKey(popup, Qt::Key_Escape);
        showAndActivate(&canvas);
    }
    return popup != nullptr;
}

void DrawingRig::select(const std::vector<QPoint>& points) {
    Qt::KeyboardModifiers modifiers;
    for (const QPoint point : points) {
        click(view(), point, std::exchange(modifiers, Qt::ShiftModifier));
    }
}

std::vector<Id> DrawingRig::selected() const {
    std::vector<Id> ids;
    std::ranges::transform(document.selection(), std::back_inserter(ids), &Element::id);
    return ids;
}

std::vector<Id> DrawingRig::order() const {
    std::vector<Id> ids;
    for (const Shared<Transition>& each : *document.chart().transitions) {
        ids.push_back(each->id);
    }
    return ids;
}

Placement DrawingRig::placement(const Id& id) const {
    return placementIn(document.chart().layout, id);
}

QPoint DrawingRig::endGrip(const Id& state, bool isTarget) {
    for (const Grip& grip : shownGrips(canvas.bench())) {
        if (grip.kind == Grip::Kind::End && grip.line.state == state && grip.line.isTarget == isTarget) {
            return canvas.mapFromScene(grip.centre);
        }
    }
    qFatal("The selection has no such grip");
}

QRect DrawingRig::noteRect(const Id& note) const {
    const Rect box = drawnBox(document.index(), canvas.chartScene().drawing(), note).value_or(Rect());
    return canvas.viewportTransform().mapRect(toQt(box)).toRect();
}

QPlainTextEdit* DrawingRig::noteField() const {
    QWidget* focused = canvas.focusWidget();
    return focused && focused->accessibleName() == "Note" ? qobject_cast<QPlainTextEdit*>(focused) : nullptr;
}

} // namespace statewick::test
