#pragma once

#include "editor/gestures/gesture.h"
#include "editor/gestures/grips.h"

#include <QCoreApplication>

namespace statewick {

/// Drags a side or a corner of a state or a note.
class ResizeGesture : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(ResizeGesture)

public:
    ResizeGesture(Workbench& bench, const Pointer& start, Grip grip);

    Qt::CursorShape cursor() const override { return m_grip.cursor(); }
    void update(const Pointer& pointer) override;
    void commit() override;
    void cancel() override { m_bench.endPreview(); }

private:
    Rect pulledBy(Point shift) const;

    Workbench& m_bench;
    Grip m_grip;
    Point m_start;
    Rect m_before;
    Rect m_innermost;
    std::vector<Rect> m_neighbours;
    Rect m_box;
};

} // namespace statewick
