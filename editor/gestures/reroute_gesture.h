#pragma once

#include "core/chart/edits/transition_edits.h"
#include "editor/gestures/gesture.h"

namespace statewick {

/// Takes one end of a transition to another state. A drop on empty canvas changes nothing.
class RerouteGesture : public Gesture {
public:
    RerouteGesture(Workbench& bench, TransitionEnd end) : m_bench(bench), m_end(std::move(end)) {}

    Qt::CursorShape cursor() const override { return Qt::CrossCursor; }
    void update(const Pointer& pointer) override;
    void commit() override;
    void cancel() override {}

private:
    Workbench& m_bench;
    TransitionEnd m_end;
    /// The state under the pointer. Empty over empty canvas.
    Id m_state;
};

} // namespace statewick
