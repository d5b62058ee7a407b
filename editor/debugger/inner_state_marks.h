#pragma once

#include "core/chart/ids.h"
#include "core/runtime/machine/machine.h"

#include <QGraphicsItem>

#include <unordered_map>

namespace statewick {

class Canvas;

/// Tags each active card that hides its children with the ones that are active: the card of an included
/// chart, and that of a collapsed parent. The tag hangs on the lower edge, and takes no room in the drawing.
class InnerStateMarks : public QGraphicsItem {
public:
    /// It must not outlive the canvas.
    explicit InnerStateMarks(Canvas& canvas);

    /// Null takes the tags away.
    void follow(const Machine* machine);
    /// The whole text of a card's tag. Empty if it has none.
    QString textOn(const Id& state) const;

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    Canvas& m_canvas;
    /// For each active parent, as a card may be collapsed at any time.
    std::unordered_map<Id, QString> m_texts;
};

} // namespace statewick
