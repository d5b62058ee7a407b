#include "editor/painting/floating_bar.h"

#include "editor/theme/theme.h"

#include <QPainter>

namespace statewick {

FloatingBar::FloatingBar(QWidget& parent) : QWidget(&parent), m_row(new QHBoxLayout(this)) {
    m_row->setContentsMargins(6, 3, 6, 3);
    m_row->setSpacing(2);
    m_row->setSizeConstraint(QLayout::SetFixedSize);
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    hide();
}

void FloatingBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme().cardRadius,
                            theme().cardRadius);
}

} // namespace statewick
