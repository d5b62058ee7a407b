#pragma once

#include "core/drawing/rect_index.h"
#include "editor/gestures/gesture.h"
#include "editor/gestures/selection.h"

namespace statewick {

/// Selects the cards, labels and notes that a rectangle touches, and the containers that it holds whole.
class MarqueeGesture : public Gesture {
public:
    MarqueeGesture(Workbench& bench, const Pointer& start);

    Qt::CursorShape cursor() const override { return Qt::CrossCursor; }
    void update(const Pointer& pointer) override;
    void commit() override;
    void cancel() override;

private:
    bool catches(const Rect& area, const ShownElement& touched) const;

    Workbench& m_bench;
    Pointer m_start;
    std::vector<ShownElement> m_shown;
    /// The boxes of `m_shown`, in the same order.
    RectIndex m_boxes;
    std::vector<Element> m_caught;
};

} // namespace statewick
