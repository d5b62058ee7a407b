#include "editor/widgets/flow_layout.h"

namespace statewick {

FlowLayout::FlowLayout(QWidget* parent) : QLayout(parent) {
    setContentsMargins({});
    setSpacing(4);
}

QList<QRect> FlowLayout::arrange(int width) const {
    QList<QRect> places;
    QPoint next;
    int lineHeight = 0;
    for (const QLayoutItem* item : m_items) {
        const QSize size = item->sizeHint().boundedTo({width, QLAYOUTSIZE_MAX});
        if (next.x() > 0 && next.x() + size.width() > width) {
            next = {0, next.y() + std::exchange(lineHeight, 0) + spacing()};
        }
        places.append({next, size});
        next.rx() += size.width() + spacing();
        lineHeight = std::max(lineHeight, size.height());
    }
    return places;
}

int FlowLayout::heightForWidth(int width) const {
    int height = 0;
    for (const QRect& place : arrange(width)) {
        height = std::max(height, place.y() + place.height());
    }
    return height;
}

QSize FlowLayout::minimumSize() const {
    return {0, m_items.isEmpty() ? 0 : m_items.front()->sizeHint().height()};
}

void FlowLayout::setGeometry(const QRect& area) {
    QLayout::setGeometry(area);
    const QList<QRect> places = arrange(area.width());
    for (int index = 0; index < count(); ++index) {
        m_items[index]->setGeometry(places[index].translated(area.topLeft()));
    }
}

} // namespace statewick
