#include "editor/canvas/state_item.h"

#include "core/layout/metrics.h"
#include "editor/canvas/painting.h"
#include "editor/theme/theme.h"

namespace statewick {

void StateItem::setShape(const StateShape& shape) {
    reshape(shape, toQt(shape.box));
    setZValue(shape.depth);
}

QColor StateItem::fill() const {
    const bool isContainer = drawn().isContainer;
    const auto washed = [&](const QColor& colour) {
        return isContainer ? translucent(colour, 0.08) : blended(theme().card, colour, 0.16);
    };
    if (look().isTarget || look().isTinted) {
        return washed(theme().accent);
    }
    if (look().isActive) {
        return washed(theme().success);
    }
    return isContainer ? theme().containerTint : theme().card;
}

QPen StateItem::outline() const {
    QPen pen(theme().cardBorder, 1.2);
    if (look().isSelected || look().isTarget) {
        pen = QPen(theme().accent, 2);
    } else if (look().isActive) {
        pen = QPen(theme().success, drawn().isContainer ? 1.5 : 2.4);
    } else if (look().isHovered || look().isTinted) {
        pen.setColor(theme().accent);
    }
    if (drawn().isRegion) {
        pen.setDashPattern({6 / pen.widthF(), 4 / pen.widthF()});
        pen.setCapStyle(Qt::FlatCap);
    }
    return pen;
}

void StateItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    const StateShape& state = drawn();
    const bool isTiny = detailOf(*painter) == Detail::Blocks;
    painter->setRenderHint(QPainter::Antialiasing, !isTiny);
    if (isTiny) {
        painter->setPen(QPen(outline().color(), 0));
        painter->setBrush(fill());
        painter->drawRect(toQt(state.box));
        return;
    }
    paintCard(*painter);
    paintKindMark(*painter);
    if (state.isInitial) {
        paintInitialMark(*painter);
    }
    paintText(*painter, state.text, state.box.corner());
    if (const std::optional<Badge>& badge = look().badge) {
        paintBadge(*painter, QPointF(state.box.right - 3, state.box.top + 1), badge->level);
    }
}

void StateItem::paintCard(QPainter& painter) const {
    const StateShape& state = drawn();
    const QRectF box = toQt(state.box);
    const bool isPassage = state.kind == StateKind::Choice || isHistory(state.kind);
    const double radius = isPassage ? 1.6 * theme().cardRadius : theme().cardRadius;
    if (look().isActive && !state.isContainer) {
        paintGlow(painter, box, radius, theme().success);
    }
    if (!state.isContainer) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().shadow);
        painter.drawRoundedRect(box.adjusted(-0.5, 1, 0.5, 2.5), radius + 1, radius + 1);
    }
    painter.setPen(outline());
    painter.setBrush(fill());
    painter.drawRoundedRect(box, radius, radius);

    painter.setPen(QPen(translucent(theme().cardBorder, 0.45), 1));
    const double inset = state.kind == StateKind::Final ? 4 : 1;
    const auto rule = [&](int depth) {
        painter.drawLine(
            QLineF(box.left() + inset, box.top() + depth, box.right() - inset, box.top() + depth));
    };
    if (state.header.height > state.titleHeight) {
        rule(state.titleHeight);
    }
    if (state.isContainer) {
        rule(state.header.height);
    }
    if (state.kind == StateKind::Final) {
        painter.setPen(QPen(outline().color(), 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(box.adjusted(3, 3, -3, -3), radius - 3, radius - 3);
    }
}

void StateItem::paintKindMark(QPainter& painter) const {
    const StateShape& state = drawn();
    painter.save();
    painter.translate(toQt(state.box.corner()) +
                      QPointF(metrics::cardPadding + 8, metrics::smallestCard.height / 2.0));
    QPen pen(theme().text, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    if (state.kind == StateKind::Final) {
        painter.drawEllipse(QPointF(), 7, 7);
        painter.setBrush(pen.color());
        if (state.isFailure) {
            painter.drawLines({QLineF(-2.8, -2.8, 2.8, 2.8), QLineF(2.8, -2.8, -2.8, 2.8)});
        } else {
            painter.drawEllipse(QPointF(), 3.3, 3.3);
        }
    } else if (state.kind == StateKind::Choice) {
        pen.setColor(theme().guardText);
        painter.setPen(pen);
        painter.setBrush(translucent(theme().guardText, 0.2));
        painter.drawPolygon(QPolygonF({{0, -8}, {8, 0}, {0, 8}, {-8, 0}}));
    } else if (state.kind == StateKind::Parallel) {
        painter.drawRoundedRect(QRectF(-7.5, -6, 6, 12), 2, 2);
        painter.drawRoundedRect(QRectF(1.5, -6, 6, 12), 2, 2);
    } else if (isHistory(state.kind)) {
        painter.drawEllipse(QPointF(), 8.5, 8.5);
        if (state.kind == StateKind::DeepHistory) {
            painter.setPen(QPen(pen.color(), 0.9));
            painter.drawLines({QLineF(4, -4, 4, 0), QLineF(2.3, -3, 5.7, -1), QLineF(2.3, -1, 5.7, -3)});
            painter.translate(-2, 0);
            painter.setPen(pen);
        }
        painter.drawLines(
            {QLineF(-2.6, -3.6, -2.6, 3.6), QLineF(2.6, -3.6, 2.6, 3.6), QLineF(-2.6, 0, 2.6, 0)});
    }
    painter.restore();
}

void StateItem::paintInitialMark(QPainter& painter) const {
    const QRectF area = toQt(metrics::initialMarkOf(drawn().box));
    const QPointF dot = area.topLeft() + QPointF(4, 4);
    const QPointF tip(area.right(), area.bottom() - 3);
    QPainterPath path(dot);
    path.quadTo({dot.x(), tip.y()}, tip - QPointF(5, 0));
    painter.strokePath(path, QPen(theme().text, theme().edgeWidth));
    paintArrowhead(painter, tip - QPointF(1, 0), tip, theme().text, 7);
    painter.drawEllipse(dot, 4, 4);
}

} // namespace statewick
