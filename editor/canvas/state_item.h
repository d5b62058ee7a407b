#pragma once

#include "core/layout/drawing.h"
#include "editor/canvas/element_item.h"

namespace statewick {

class StateItem : public ElementItem<StateShape> {
public:
    void setShape(const StateShape& shape);
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    QColor fill() const;
    QPen outline() const;
    void paintCard(QPainter& painter) const;
    void paintKindMark(QPainter& painter) const;
    void paintInitialMark(QPainter& painter) const;
};

} // namespace statewick
