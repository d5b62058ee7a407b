#include "editor/painting/shape_painters.h"
#include "editor/theme/theme.h"

namespace statewick {
namespace {

/// A stop sign, so that it is not taken for an error's badge.
void paintBreakpoint(QPainter& painter) {
    constexpr double far = 6.5;
    constexpr double near = 2.7;
    painter.setPen(QPen(theme().canvas, 1.5));
    painter.setBrush(theme().error);
    painter.drawPolygon(QPolygonF({{-near, -far},
                                   {near, -far},
                                   {far, -near},
                                   {far, near},
                                   {near, far},
                                   {-near, far},
                                   {-far, near},
                                   {-far, -near}}));
    painter.setPen(QPen(theme().onAccent, 1.3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines({QLineF(-1.5, -2, -1.5, 2), QLineF(1.5, -2, 1.5, 2)});
}

/// A tick, a half-filled ring or an empty one.
void paintReach(QPainter& painter, DebugMarks::Reach reach) {
    if (reach == DebugMarks::Reach::Covered) {
        painter.setPen(QPen(theme().canvas, 1.5));
        painter.setBrush(theme().success);
        painter.drawEllipse(QPointF(), 6.5, 6.5);
        painter.setPen(QPen(theme().onAccent, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({{-2.6, 0.2}, {-0.7, 2.1}, {2.7, -1.9}}));
        return;
    }
    const QRectF ring(-5, -5, 10, 10);
    painter.setPen(QPen(theme().warning, 1.7));
    painter.setBrush(theme().card);
    painter.drawEllipse(ring);
    if (reach == DebugMarks::Reach::Partly) {
        constexpr int sixteenthsOfQuarterTurn = 90 * 16;
        painter.setBrush(theme().warning);
        painter.drawPie(ring, sixteenthsOfQuarterTurn, 2 * sixteenthsOfQuarterTurn);
    }
}

void paintHeat(QPainter& painter, const QString& text) {
    QFont font = interfaceFont();
    font.setPixelSize(10);
    font.setWeight(QFont::DemiBold);
    const QRectF pill(-6, -9, QFontMetricsF(font).horizontalAdvance(text) + 10, 14);
    painter.setPen(QPen(theme().canvas, 1));
    painter.setBrush(theme().warning);
    painter.drawRoundedRect(pill, 7, 7);
    painter.setFont(font);
    painter.setPen(theme().onAccent);
    painter.drawText(pill, Qt::AlignCenter, text);
}

} // namespace

void paintDebugMarks(QPainter& painter, QPointF first, const Look& look) {
    if (!look.hasBreakpoint && !look.reach && !look.heat) {
        return;
    }
    painter.save();
    painter.setOpacity(1);
    painter.translate(first);
    if (look.hasBreakpoint) {
        paintBreakpoint(painter);
        painter.translate(14, 0);
    }
    if (look.reach) {
        paintReach(painter, *look.reach);
    }
    if (look.heat) {
        paintHeat(painter, look.heat->text);
    }
    painter.restore();
}

} // namespace statewick
