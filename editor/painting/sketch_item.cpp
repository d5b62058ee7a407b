#include "editor/painting/sketch_item.h"

#include "editor/painting/painting.h"
#include "editor/theme/theme.h"

#include <algorithm>

namespace statewick {
namespace {

void paintGrip(QPainter& painter, const GripMark& grip, double pixel) {
    const bool isDot = grip.look == GripMark::Look::Dot;
    painter.setPen(QPen(isDot ? theme().canvas : theme().accent, 1.5 * pixel));
    painter.setBrush(isDot ? theme().accent : theme().card);
    if (grip.look == GripMark::Look::Square) {
        const QPointF half(3.5 * pixel, 3.5 * pixel);
        painter.drawRoundedRect(QRectF(grip.centre - half, grip.centre + half), pixel, pixel);
    } else {
        const double radius = (isDot ? 5 : 4) * pixel;
        painter.drawEllipse(grip.centre, radius, radius);
    }
}

} // namespace

void SketchItem::setSketch(Sketch sketch) {
    if (sketch != m_sketch) {
        prepareGeometryChange();
        m_sketch = std::move(sketch);
        update();
    }
}

QRectF SketchItem::boundingRect() const {
    QRectF area = m_sketch.marquee.value_or(QRectF()) | m_sketch.newState.value_or(QRectF());
    for (const QLineF& arrow : m_sketch.arrows) {
        area |= QRectF(arrow.p1(), arrow.p2()).normalized();
    }
    for (const QLineF& guide : m_sketch.guides) {
        area |= QRectF(guide.p1(), guide.p2()).normalized();
    }
    for (const GripMark& grip : m_sketch.grips) {
        area |= QRectF(grip.centre, QSizeF(1, 1));
    }
    if (m_sketch.handle) {
        area |= QRectF(*m_sketch.handle, QSizeF(1, 1));
    }
    const double overhang = 12 + 2 * handleRadius * m_sketch.pixel;
    return area.adjusted(-overhang, -overhang, overhang, overhang);
}

void SketchItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    const QColor& accent = theme().accent;
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setBrush(translucent(accent, 0.08));
    if (m_sketch.marquee) {
        painter->setPen(QPen(accent, 0));
        painter->drawRect(*m_sketch.marquee);
    }
    if (m_sketch.newState) {
        painter->setPen(QPen(accent, 1.2, Qt::DashLine));
        painter->drawRoundedRect(*m_sketch.newState, theme().cardRadius, theme().cardRadius);
    }
    for (const QLineF& arrow : m_sketch.arrows) {
        painter->setPen(QPen(accent, theme().edgeWidth + 0.3, Qt::SolidLine, Qt::FlatCap));
        painter->drawLine(arrow.p1(), arrow.pointAt(1 - 6 / std::max(arrow.length(), 6.0)));
        paintArrowhead(*painter, arrow.p1(), arrow.p2(), accent);
    }
    painter->setPen(QPen(accent, m_sketch.pixel, Qt::DashLine));
    for (const QLineF& guide : m_sketch.guides) {
        painter->drawLine(guide);
    }
    for (const GripMark& grip : m_sketch.grips) {
        paintGrip(*painter, grip, m_sketch.pixel);
    }
    if (m_sketch.handle) {
        painter->translate(*m_sketch.handle);
        painter->scale(m_sketch.pixel, m_sketch.pixel);
        painter->setPen(QPen(theme().canvas, 1.5));
        painter->setBrush(accent);
        painter->drawEllipse(QPointF(), handleRadius + 1, handleRadius + 1);
        painter->setPen(QPen(theme().onAccent, 1.6, Qt::SolidLine, Qt::RoundCap));
        painter->drawLines({QLineF(-4, 0, 4, 0), QLineF(1, -3, 4, 0), QLineF(1, 3, 4, 0)});
    }
}

} // namespace statewick
