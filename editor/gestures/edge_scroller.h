#pragma once

#include "editor/gestures/gesture.h"

#include <QTimer>

namespace statewick {

/// Scrolls the view while a drag rests near its edge, or beyond it.
class EdgeScroller {
public:
    /// `moved` gets the pointer after each step, since another point of the scene is then under it.
    EdgeScroller(Workbench& bench, std::function<void(const Pointer&)> moved);

    void follow(const Pointer& pointer);
    void stop();
    /// Stops, and undoes all the scrolling of this drag.
    void scrollBack();

private:
    QPoint speed() const;
    void step();

    Workbench& m_bench;
    std::function<void(const Pointer&)> m_moved;
    QTimer m_timer;
    Pointer m_pointer;
    QPoint m_scrolled;
};

} // namespace statewick
