#pragma once

#include "editor/gestures/gesture.h"

#include <QCoreApplication>

namespace statewick {

/// Drags the selection. Where a state is dropped decides its parent.
class MoveGesture : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(MoveGesture)

public:
    MoveGesture(Workbench& bench, const Pointer& start, const Hit& grabbed);

    Qt::CursorShape cursor() const override { return Qt::ClosedHandCursor; }
    void update(const Pointer& pointer) override;
    void commit() override;
    void cancel() override;

private:
    Point alignedShift(Point shift) const;
    std::optional<StateIndex> newParentAt(Point point) const;

    Workbench& m_bench;
    Point m_start;
    Drag m_drag;
    /// The dragged state under the pointer; noState for a label.
    StateIndex m_grabbed = noState;
    Point m_shift;
    std::optional<StateIndex> m_newParent;
};

} // namespace statewick
