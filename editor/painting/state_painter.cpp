#include "core/drawing/metrics.h"
#include "editor/painting/painting.h"
#include "editor/painting/shape_painters.h"
#include "editor/theme/theme.h"

namespace statewick {
namespace {

class StatePainter {
public:
    StatePainter(QPainter& painter, const StateShape& state, const Look& look)
        : m_painter(painter), m_state(state), m_look(look) {}

    void paint();

private:
    QPen outline() const;
    void paintCard();
    void paintKindMark();
    void paintInitialMark();
    void paintFoldButton();

    QPainter& m_painter;
    const StateShape& m_state;
    const Look& m_look;
};

QPen StatePainter::outline() const {
    QPen pen(outlineOf(m_state, m_look), 1.2);
    if (m_look.isSelected || m_look.isTarget) {
        pen.setWidthF(2);
    } else if (m_look.isActive) {
        pen.setWidthF(m_state.isContainer ? 1.5 : 2.4);
    }
    if (m_state.isRegion) {
        pen.setDashPattern({6 / pen.widthF(), 4 / pen.widthF()});
        pen.setCapStyle(Qt::FlatCap);
    }
    return pen;
}

void StatePainter::paint() {
    paintCard();
    if (m_state.kind != StateKind::Ordinary) {
        paintKindMark();
    }
    if (m_state.isInitial) {
        paintInitialMark();
    }
    if (m_state.holdsStates()) {
        paintFoldButton();
    }
    paintText(m_painter, m_state.text, m_state.box.corner());
    paintDebugMarks(m_painter, toQt(m_state.box.corner()) + QPointF(15, -1), m_look);
    if (m_look.badge) {
        paintBadge(m_painter, badgeCentreOf(m_state), *m_look.badge);
    }
}

void StatePainter::paintCard() {
    const QRectF box = toQt(m_state.box);
    const bool isPassage = m_state.kind == StateKind::Choice || isHistory(m_state.kind);
    const double radius = isPassage ? 1.6 * theme().cardRadius : theme().cardRadius;
    if (m_look.isActive && !m_state.isContainer) {
        paintGlow(m_painter, box, radius, theme().success);
    }
    if (m_state.isCollapsed) {
        // A pile of cards.
        m_painter.setPen(QPen(translucent(outline().color(), 0.7), 1));
        m_painter.setBrush(fillOf(m_state, m_look));
        for (const int sheet : {2, 1}) {
            m_painter.drawRoundedRect(box.adjusted(5 * sheet, 0, -5 * sheet, 3.5 * sheet), radius, radius);
        }
    } else if (!m_state.isContainer) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(theme().shadow);
        m_painter.drawRoundedRect(box.adjusted(-0.5, 1, 0.5, 2.5), radius + 1, radius + 1);
    }
    m_painter.setPen(outline());
    m_painter.setBrush(fillOf(m_state, m_look));
    m_painter.drawRoundedRect(box, radius, radius);

    m_painter.setPen(QPen(translucent(theme().cardBorder, 0.45), 1));
    const double inset = m_state.kind == StateKind::Final ? 4 : 1;
    const auto rule = [&](int depth) {
        m_painter.drawLine(
            QLineF(box.left() + inset, box.top() + depth, box.right() - inset, box.top() + depth));
    };
    if (m_state.header.height > m_state.titleHeight) {
        rule(m_state.titleHeight);
    }
    if (m_state.isContainer) {
        rule(m_state.header.height);
    }
    if (m_state.kind == StateKind::Final) {
        m_painter.setPen(QPen(outline().color(), 1));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRoundedRect(box.adjusted(3, 3, -3, -3), radius - 3, radius - 3);
    }
}

void StatePainter::paintKindMark() {
    m_painter.save();
    m_painter.translate(toQt(m_state.box.corner()) +
                        QPointF(metrics::cardPadding + 8, metrics::smallestCard.height / 2.0));
    QPen pen(theme().text, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    m_painter.setPen(pen);
    m_painter.setBrush(Qt::NoBrush);
    if (m_state.kind == StateKind::Final) {
        m_painter.drawEllipse(QPointF(), 7, 7);
        m_painter.setBrush(pen.color());
        if (m_state.isFailure) {
            m_painter.drawLines({QLineF(-2.8, -2.8, 2.8, 2.8), QLineF(2.8, -2.8, -2.8, 2.8)});
        } else {
            m_painter.drawEllipse(QPointF(), 3.3, 3.3);
        }
    } else if (m_state.kind == StateKind::Choice) {
        pen.setColor(theme().guardText);
        m_painter.setPen(pen);
        m_painter.setBrush(translucent(theme().guardText, 0.2));
        m_painter.drawPolygon(QPolygonF({{0, -8}, {8, 0}, {0, 8}, {-8, 0}}));
    } else if (m_state.kind == StateKind::Parallel) {
        m_painter.drawRoundedRect(QRectF(-7.5, -6, 6, 12), 2, 2);
        m_painter.drawRoundedRect(QRectF(1.5, -6, 6, 12), 2, 2);
    } else if (isHistory(m_state.kind)) {
        m_painter.drawEllipse(QPointF(), 8.5, 8.5);
        if (m_state.kind == StateKind::DeepHistory) {
            m_painter.setPen(QPen(pen.color(), 0.9));
            m_painter.drawLines({QLineF(4, -4, 4, 0), QLineF(2.3, -3, 5.7, -1), QLineF(2.3, -1, 5.7, -3)});
            m_painter.translate(-2, 0);
            m_painter.setPen(pen);
        }
        m_painter.drawLines(
            {QLineF(-2.6, -3.6, -2.6, 3.6), QLineF(2.6, -3.6, 2.6, 3.6), QLineF(-2.6, 0, 2.6, 0)});
    }
    m_painter.restore();
}

void StatePainter::paintInitialMark() {
    const QRectF area = toQt(metrics::initialMarkOf(m_state.box));
    const QPointF dot = area.topLeft() + QPointF(4, 4);
    const QPointF tip(area.right(), area.bottom() - 3);
    QPainterPath path(dot);
    path.quadTo({dot.x(), tip.y()}, tip - QPointF(5, 0));
    m_painter.strokePath(path, QPen(theme().text, theme().edgeWidth));
    paintArrowhead(m_painter, tip - QPointF(1, 0), tip, theme().text, 7);
    m_painter.drawEllipse(dot, 4, 4);
}

void StatePainter::paintFoldButton() {
    const QPointF centre = toQt(m_state.foldButton()).center();
    const QPolygonF pointingDown({{-4, -2}, {0, 2}, {4, -2}});
    const QPolygonF pointingRight({{-2, -4}, {2, 0}, {-2, 4}});
    m_painter.setPen(QPen(m_look.isHovered ? theme().accent : theme().mutedText, 1.5, Qt::SolidLine,
                          Qt::RoundCap, Qt::RoundJoin));
    m_painter.drawPolyline((m_state.isCollapsed ? pointingRight : pointingDown).translated(centre));
}

} // namespace

QColor fillOf(const StateShape& state, const Look& look) {
    const auto washed = [&](const QColor& colour) {
        return state.isContainer ? translucent(colour, 0.08) : blended(theme().card, colour, 0.16);
    };
    if (look.isTarget || look.isTinted) {
        return washed(theme().accent);
    }
    if (look.isActive) {
        return washed(theme().success);
    }
    if (look.heat) {
        return state.isContainer ? translucent(theme().warning, 0.12 * look.heat->level)
                                 : blended(theme().card, theme().warning, 0.5 * look.heat->level);
    }
    if (const QColor own = ownColour(state.colour); own.isValid()) {
        return washed(own);
    }
    return state.isContainer ? theme().containerTint : theme().card;
}

QColor outlineOf(const StateShape& state, const Look& look) {
    if (look.isSelected || look.isTarget) {
        return theme().accent;
    }
    if (look.isActive) {
        return theme().success;
    }
    if (look.reach == DebugMarks::Reach::Missed && !look.isHovered) {
        return theme().warning;
    }
    return look.isHovered || look.isTinted ? theme().accent : ownColour(state.colour, theme().cardBorder);
}

void paintState(QPainter& painter, const StateShape& state, const Look& look) {
    StatePainter(painter, state, look).paint();
}

} // namespace statewick
