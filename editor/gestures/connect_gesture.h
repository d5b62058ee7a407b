#pragma once

#include "editor/gestures/gesture.h"

namespace statewick {

/// Draws a transition to a state, or to empty canvas where a state is made, or joins an existing label. On a
/// wildcard's label the sources become exceptions.
class ConnectGesture : public Gesture {
public:
    /// From every selected state, if `source` is one of them.
    ConnectGesture(Workbench& bench, const Id& source);

    Qt::CursorShape cursor() const override { return Qt::CrossCursor; }
    void update(const Pointer& pointer) override;
    void commit() override;
    void cancel() override {}

private:
    Hit dropAt(QPointF point) const;

    Workbench& m_bench;
    std::vector<Id> m_sources;
    QPointF m_end;
    /// `Card` for the target, `Label` for the transition to join, and else the parent of a new state.
    Hit m_drop;
};

} // namespace statewick
