#pragma once

#include "editor/gestures/gesture.h"
#include "editor/gestures/snapping.h"

#include <QCoreApplication>

namespace statewick {

/// Drags the selection. Where a state or a note is dropped decides its parent.
class MoveGesture : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(MoveGesture)

public:
    MoveGesture(Workbench& bench, const Pointer& start, const Hit& grabbed);

    Qt::CursorShape cursor() const override { return Qt::ClosedHandCursor; }
    void update(const Pointer& pointer) override;
    void commit() override;
    void cancel() override { m_bench.endPreview(); }

private:
    StateIndex levelAt(Point point) const;
    Snap snapIn(StateIndex level);

    Workbench& m_bench;
    Point m_start;
    std::unordered_set<Id> m_moved;
    /// The dragged state or note under the pointer, and its box. Empty for a label.
    Id m_grabbed;
    Rect m_grabbedBox;
    std::unordered_map<StateIndex, std::vector<Rect>> m_neighboursByLevel;
    Point m_shift;
    bool m_keepsParents = false;
    /// Set if dropping here would give the dragged states another parent.
    std::optional<StateIndex> m_newParent;
};

} // namespace statewick
