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
    /// Rising in prominence.
    enum class Tone : std::uint8_t { Plain, Bright, Lit };

    /// Of the line or row of one source; with no source, of what they share.
    Tone toneOf(const Id& source) const;
    static QColor colourOf(Tone tone);
    void paintLine(QPainter& painter, const LineShape& line, Tone tone) const;
    void paintLabel(QPainter& painter, const LabelShape& label) const;
    void paintOutline(QPainter& painter) const;
};

} // namespace statewick
