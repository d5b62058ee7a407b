#pragma once

#include "core/runtime/bounds.h"
#include "editor/canvas/overlays.h"

#include <QGraphicsItem>

#include <optional>

namespace statewick {

/// States are stacked by depth, and those being dragged by as many levels again. Edges lie above them all.
inline constexpr int edgeLayer = 2 * bounds::nesting + 1;

/// How an element looks apart from its shape.
struct Look {
    bool isSelected = false;
    bool isHovered = false;
    /// A state that the selected transition leaves.
    bool isTinted = false;
    /// What a drag would be dropped on.
    bool isTarget = false;
    std::optional<Badge> badge;

    bool isActive = false;
    bool isEnabled = false;
    bool isDimmed = false;
    /// The sources that a transition was just taken from.
    std::vector<Id> takenFrom;
    /// The sources of an enabled transition that it could not fire from, because they are not active.
    std::vector<Id> idleSources;
    /// Falls from 1 to 0 after a transition is taken.
    double pulse = 0;
    double timerProgress = 0;

    bool operator==(const Look&) const = default;
};

/// Paints one state or transition, and decides nothing.
template <class Shape>
class ElementItem : public QGraphicsItem {
public:
    const Shape& drawn() const { return m_shape; }
    const Look& look() const { return m_look; }
    QRectF boundingRect() const override { return m_bounds; }

    void setLook(Look look) {
        if (look != m_look) {
            m_look = std::move(look);
            update();
        }
    }

protected:
    /// `area` leaves out glows, badges and marks.
    void reshape(const Shape& shape, const QRectF& area) {
        constexpr double overhang = 22;
        prepareGeometryChange();
        m_shape = shape;
        m_bounds = area.adjusted(-overhang, -overhang, overhang, overhang);
        update();
    }

private:
    Shape m_shape;
    Look m_look;
    QRectF m_bounds;
};

} // namespace statewick
