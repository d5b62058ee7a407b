#pragma once

#include <QGraphicsItem>

#include <optional>

namespace statewick {

/// A spot that can be dragged: the end of a line, a bend, or a corner.
struct GripMark {
    enum class Look : std::uint8_t { Ring, Dot, Square };

    QPointF centre;
    Look look;

    bool operator==(const GripMark&) const = default;
};

/// What a gesture shows while it lasts. None of it is in the chart.
struct Sketch {
    std::optional<QRectF> marquee = {};
    /// Lines from the sources of a new edge to the pointer.
    std::vector<QLineF> arrows = {};
    /// Where a drop would make a state.
    std::optional<QRectF> newState = {};
    /// The centre of the handle that starts an edge.
    std::optional<QPointF> handle = {};
    /// Lines through the boxes that a drag has lined up.
    std::vector<QLineF> guides = {};
    std::vector<GripMark> grips = {};
    /// The size of a screen pixel, so that the handle and the grips are the same at any zoom.
    double pixel = 1;

    bool operator==(const Sketch&) const = default;
};

/// Paints a Sketch on top of the chart.
class SketchItem : public QGraphicsItem {
public:
    /// In screen pixels.
    static constexpr double handleRadius = 8;

    const Sketch& sketch() const { return m_sketch; }
    void setSketch(Sketch sketch);

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    Sketch m_sketch;
};

} // namespace statewick
