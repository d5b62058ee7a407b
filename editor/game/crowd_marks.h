#pragma once

#include "core/chart/ids.h"

#include <QGraphicsItem>

#include <unordered_map>

namespace statewick {

class Canvas;

/// Tags each card with how many of a game's machines are in it.
class CrowdMarks : public QGraphicsItem {
public:
    using Counts = std::unordered_map<Id, int>;

    /// It must not outlive the canvas.
    explicit CrowdMarks(Canvas& canvas);

    void setCounts(Counts counts);
    const Counts& counts() const { return m_counts; }

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    /// Empty if the state is not drawn.
    QRectF placeOf(const Id& state, int count) const;

    Canvas& m_canvas;
    Counts m_counts;
};

} // namespace statewick
