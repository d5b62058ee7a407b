#include "editor/gestures/workbench.h"

#include "core/chart/label.h"
#include "editor/painting/painting.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {
namespace {

bool isCutShort(const TransitionShape& shape) {
    return std::ranges::any_of(shape.labels, [](const LabelShape& label) {
        return std::ranges::any_of(label.text.runs,
                                   [](const TextRun& run) { return run.text.ends_with("…"); });
    });
}

} // namespace

bool Workbench::edit(const QString& label, DrawnEdit edit, const QString& mergeKey) {
    const auto fromDrawing = [edit = std::move(edit), drawing = scene.sharedDrawing()](
                                 const ChartIndex& index) { return edit(index, *drawing); };
    return document.edit(label, fromDrawing, mergeKey);
}

void Workbench::finishTyping() {
    textEntry.finish();
    emit typingFinished();
}

void Workbench::openPage(const Id& state) {
    finishTyping();
    // A copy, since the chart that `state` points into may go with its page.
    live.setPage(Id(state));
    deselectHidden();
    view.setFocus();
}

void Workbench::deselectHidden() {
    std::vector<Element> selection = document.selection();
    std::erase_if(selection, [this](const Element& element) {
        const StateShape* state = scene.stateShape(element.id);
        const TransitionShape* transition = scene.transitionShape(element.id);
        return (state && state->isHidden) || (transition && transition->isHidden) ||
               (element.kind == Element::Kind::Note && !scene.noteShape(element.id));
    });
    document.select(std::move(selection));
}

Id Workbench::foldButtonAt(QPointF point) const {
    // From afar it is too small to be meant.
    constexpr double leastZoom = 0.4;
    const Hit hit = hitAt(point);
    const bool isOnButton = hit.part == Hit::Part::Card && camera.zoom() >= leastZoom &&
                            toQt(scene.stateShape(hit.id)->foldButton()).contains(point);
    return isOnButton ? hit.id : Id();
}

QString Workbench::toolTipAt(QPointF point) const {
    if (const StateShape* state = scene.stateShape(foldButtonAt(point))) {
        if (!live.includedFile().empty()) {
            return tr("Open as a page");
        }
        return state->isCollapsed ? tr("Expand") : tr("Collapse");
    }
    Hit hit = hitAt(point);
    if (hit.part == Hit::Part::Handle) {
        return tr("Drag to connect");
    }
    if (hit.part != Hit::Part::Card && !hit.isTransition()) {
        // A badge sticks out over the top, near the right corner.
        hit = scene.hitAt(point + QPointF(-10, 10), camera.pixel(), false);
    }
    QStringList paragraphs;
    if (debugNoteOf && (hit.part == Hit::Part::Card || hit.isTransition())) {
        paragraphs.append(debugNoteOf(hit.id));
    }
    const Badges& badges = scene.emphasis().badges;
    if (const auto badge = badges.find(hit.id); badge != badges.end() && hit.part != Hit::Part::Inside) {
        paragraphs.append(badge->second.text);
    }
    if (const Transition* transition = index().findTransition(hit.id)) {
        if (isCutShort(*scene.transitionShape(hit.id))) {
            paragraphs.append(toQString(labelText(*transition)));
        }
        paragraphs.append(toQString(transition->note));
    } else if (hit.part == Hit::Part::Card) {
        const State& state = *index().findState(hit.id);
        paragraphs.append(toQString(state.note));
        if (!state.includedChart.empty()) {
            paragraphs.append(tr("Double-click the name of its chart to look inside."));
        }
    }
    paragraphs.removeAll(QString());
    return paragraphs.join("\n\n");
}

} // namespace statewick
