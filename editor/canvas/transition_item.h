#pragma once

#include "core/layout/drawing.h"
#include "editor/canvas/element_item.h"

namespace statewick {

/// A transition's lines, label and pills, or its rows.
class TransitionItem : public ElementItem<TransitionShape> {
public:
    void setShape(const TransitionShape& shape);
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

    bool hasLabelAt(Point point) const;
    bool hasLineAt(Point point, int tolerance) const;

private:
    bool wasTakenFrom(const Id& state) const;
    QColor colour(bool isLit) const;
    void paintLine(QPainter& painter, const LineShape& line, bool isLit) const;
    void paintLabel(QPainter& painter, const LabelShape& label) const;
    void paintOutline(QPainter& painter) const;
};

} // namespace statewick
