#include "editor/gestures/workbench.h"

#include "editor/document/qt_strings.h"

namespace statewick {

void Workbench::preview(const Placements& layout, const std::unordered_set<Id>& changed) {
    Chart chart = document.chart();
    chart.layout = layout;
    scene.preview(drawChart(ChartIndex(std::move(chart)), Drag{drawing(), changed}));
}

QString Workbench::toolTipAt(QPointF point) const {
    Hit hit = hitAt(point);
    if (hit.part == Hit::Part::Handle) {
        return tr("Drag to connect");
    }
    if (hit.part != Hit::Part::Card && !hit.isTransition()) {
        // A badge sticks out over the top right corner.
        hit = scene.hitAt(point + QPointF(-10, 10), camera.pixel(), false);
    }
    QStringList paragraphs;
    const Badges& badges = scene.emphasis().badges;
    if (const auto badge = badges.find(hit.id); badge != badges.end() && hit.part != Hit::Part::Inside) {
        paragraphs.append(badge->second.text);
    }
    if (const Transition* transition = index().findTransition(hit.id)) {
        paragraphs.append(toQString(transition->note));
    } else if (hit.part == Hit::Part::Card) {
        paragraphs.append(toQString(index().findState(hit.id)->note));
    }
    paragraphs.removeAll(QString());
    return paragraphs.join("\n\n");
}

} // namespace statewick
