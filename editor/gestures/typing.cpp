#include "editor/gestures/typing.h"

#include "core/chart/edits/state_edits.h"
#include "core/chart/edits/transition_edits.h"
#include "core/chart/label.h"
#include "core/drawing/edits/adding_edits.h"
#include "editor/assist/code_field.h"
#include "editor/painting/painting.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {
namespace {

/// Scrolls just enough to show a box, and says where it then is in the viewport.
QRect broughtIntoView(QGraphicsView& view, const Rect& box) {
    const auto inViewport = [&] { return view.viewportTransform().mapRect(toQt(box)).toRect(); };
    if (!view.viewport()->rect().contains(inViewport().center())) {
        view.ensureVisible(toQt(box));
    }
    return inViewport();
}

/// Selecting the new element makes the inspector close the step that added it.
void continueCreation(ChartDocument& document, const QString& mergeKey) {
    if (!mergeKey.isEmpty()) {
        document.reopenStep();
    }
}

} // namespace

void typeName(Workbench& bench, const Id& state, const EntryOptions& options) {
    const StateShape* item = bench.scene.stateShape(state);
    if (!item) {
        return;
    }
    const QString name = toQString(bench.index().findState(state)->name);
    const auto commit = [&bench, state, name, mergeKey = options.mergeKey](const QString& text) {
        continueCreation(bench.document, mergeKey);
        const auto rename = [state, isNew = !mergeKey.isEmpty(), newName = text.trimmed().toStdString()](
                                const ChartIndex& index, const Drawing& drawing) {
            return isNew ? withNewStateNamed(index, drawing, state, newName)
                         : renameState(index, state, newName);
        };
        if (text != name && !bench.edit(Workbench::tr("Rename state"), rename, mergeKey)) {
            return false;
        }
        // A long name may have sent a new state elsewhere.
        if (const StateShape* shape = bench.scene.stateShape(state); shape && !mergeKey.isEmpty()) {
            broughtIntoView(bench.view, shape->title());
        }
        return true;
    };
    bench.textEntry.open({broughtIntoView(bench.view, item->title()), name, Workbench::tr("Name"), true,
                          commit, options.cancel, options.next});
}

void typeLabel(Workbench& bench, const Id& transition, const EntryOptions& options,
               std::optional<Point> near) {
    const TransitionShape* item = bench.scene.transitionShape(transition);
    if (!item) {
        return;
    }
    Rect box = item->labels.front().box;
    for (const LabelShape& row : item->labels) {
        box = near && row.box.contains(*near) ? row.box : box;
    }
    auto* field =
        new CodeField(bench.document, {Element::transition(transition), "label"}, CodeField::Mode::Draft);
    const auto commit = [&bench, transition, field, mergeKey = options.mergeKey](const QString& text) {
        const Transition typed = withLabel(*bench.index().findTransition(transition), text.toStdString());
        const Chart chart = field->withDeclarations(updateTransition(bench.index(), typed));
        if (chart != bench.document.chart()) {
            continueCreation(bench.document, mergeKey);
            bench.document.apply(Workbench::tr("Edit label"), chart, mergeKey);
        }
        return true;
    };
    bench.textEntry.open(
        {broughtIntoView(bench.view, box), toQString(labelText(*bench.index().findTransition(transition))),
         Workbench::tr("event [guard] / action"), false, commit, options.cancel, options.next},
        field);
}

} // namespace statewick
