#include "editor/game/crowd_marks.h"

#include "editor/canvas/canvas.h"
#include "editor/painting/chart_scene.h"
#include "editor/painting/painting.h"
#include "editor/theme/theme.h"

#include <QStyleOptionGraphicsItem>

namespace statewick {

CrowdMarks::CrowdMarks(Canvas& canvas) : m_canvas(canvas) {
    setFlag(ItemUsesExtendedStyleOption);
    setAcceptedMouseButtons(Qt::NoButton);
    // Under the sketch of a gesture.
    setZValue(-1);
    setVisible(false);
    canvas.scene()->addItem(this);
}

void CrowdMarks::setCounts(Counts counts) {
    m_counts.swap(counts);
    setVisible(!m_counts.empty());
    for (const auto& [some, others] : {std::pair(&m_counts, &counts), std::pair(&counts, &m_counts)}) {
        for (const auto& [state, count] : *some) {
            if (const auto other = others->find(state); other == others->end() || other->second != count) {
                m_canvas.viewport()->update(
                    m_canvas.mapFromScene(placeOf(state, count)).boundingRect().adjusted(-2, -2, 2, 2));
            }
        }
    }
}

/// On the upper edge, after the place of a breakpoint.
QRectF CrowdMarks::placeOf(const Id& state, int count) const {
    constexpr double height = 20;
    constexpr double digitWidth = 8;
    const StateShape* shape = m_canvas.chartScene().stateShape(state);
    if (!shape || shape->isHidden) {
        return {};
    }
    const QPointF corner = m_canvas.chartScene().boxOf(state).topLeft();
    return {corner + QPointF(24, 6 - height),
            QSizeF(12 + digitWidth * static_cast<double>(std::to_string(count).size()), height)};
}

QRectF CrowdMarks::boundingRect() const {
    // Any chart fits, and a view can still count it in pixels.
    constexpr double reach = 3e7;
    return {-reach, -reach, 2 * reach, 2 * reach};
}

void CrowdMarks::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/) {
    QFont font = canvasFont(TextStyle::Trigger);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    painter->setFont(font);
    painter->setRenderHint(QPainter::Antialiasing);
    for (const auto& [state, count] : m_counts) {
        if (const QRectF tag = placeOf(state, count); tag.intersects(option->exposedRect)) {
            painter->setPen(QPen(theme().canvas, 1.5));
            painter->setBrush(theme().accent);
            painter->drawRoundedRect(tag, tag.height() / 2, tag.height() / 2);
            painter->setPen(theme().onAccent);
            painter->drawText(tag, Qt::AlignCenter | Qt::TextSingleLine, QString::number(count));
        }
    }
}

} // namespace statewick
