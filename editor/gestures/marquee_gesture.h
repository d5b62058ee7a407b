#pragma once

#include "editor/gestures/gesture.h"

namespace statewick {

/// Selects the cards and labels that a rectangle touches, and the containers that it holds whole.
class MarqueeGesture : public Gesture {
public:
    MarqueeGesture(Workbench& bench, const Pointer& start);

    Qt::CursorShape cursor() const override { return Qt::CrossCursor; }
    void update(const Pointer& pointer) override;
    void commit() override;
    void cancel() override;

private:
    Workbench& m_bench;
    Pointer m_start;
    std::vector<Element> m_caught;
};

} // namespace statewick
