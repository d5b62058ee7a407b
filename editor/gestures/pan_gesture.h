#pragma once

#include "editor/gestures/gesture.h"

namespace statewick {

/// Drags the view, and edits nothing.
class PanGesture : public Gesture {
public:
    PanGesture(Workbench& bench, const Pointer& start)
        : m_camera(bench.camera), m_start(start.inViewport), m_last(start.inViewport) {}

    Qt::CursorShape cursor() const override { return Qt::ClosedHandCursor; }
    bool scrollsAtEdge() const override { return false; }
    void update(const Pointer& pointer) override {
        m_camera.panBy(pointer.inViewport - m_last);
        m_last = pointer.inViewport;
    }
    void commit() override {}
    void cancel() override { m_camera.panBy(m_start - m_last); }

private:
    Camera& m_camera;
    QPoint m_start;
    QPoint m_last;
};

} // namespace statewick
