#include "editor/painting/painting.h"
#include "editor/painting/shape_painters.h"
#include "editor/theme/theme.h"

namespace statewick {
namespace {

QColor hueOf(const NoteShape& note) {
    return ownColour(note.colour, colourNamed("yellow"));
}

} // namespace

QColor fillOf(const NoteShape& note) {
    return blended(theme().card, hueOf(note), 0.2);
}

void paintNote(QPainter& painter, const NoteShape& note, const Look& look) {
    // The turned corner tells it from a state.
    constexpr double fold = 10;
    const QRectF box = toQt(note.box);
    const QPointF above = box.topRight() - QPointF(fold, 0);
    const QPointF beside = box.topRight() + QPointF(0, fold);
    const QColor outline = look.isSelected || look.isHovered ? theme().accent : translucent(hueOf(note), 0.6);
    painter.setPen(QPen(outline, look.isSelected ? 2 : 1, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    painter.setBrush(fillOf(note));
    painter.drawPolygon(QPolygonF({box.topLeft(), above, beside, box.bottomRight(), box.bottomLeft()}));
    painter.setBrush(blended(theme().card, hueOf(note), 0.45));
    painter.drawPolygon(QPolygonF({above, beside, above + QPointF(0, fold)}));
    paintText(painter, note.text, note.box.corner(), theme().text);
}

} // namespace statewick
