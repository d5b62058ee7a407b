#pragma once

#include "editor/gestures/edge_scroller.h"
#include "editor/gestures/grips.h"

class QMouseEvent;

namespace statewick {

/// Tells clicks from drags, and chooses the gesture for each drag.
class PointerInput {
public:
    explicit PointerInput(Workbench& bench);

    /// Handles an event of the viewport. Returns false if it is not a mouse event.
    bool handle(const QEvent& event);
    void setSpaceHeld(bool isHeld);

    /// Whether a button is down.
    bool isBusy() const { return m_press.has_value(); }
    /// Forgets the button that is down, and takes back what its gesture showed.
    void cancel();

private:
    struct Press {
        Pointer pointer;
        Qt::MouseButton button;
        Hit hit;
        std::optional<Grip> grip;
    };

    Pointer pointerOf(const QMouseEvent& event) const;
    void press(const QMouseEvent& event);
    void move(const Pointer& pointer);
    void release(const QMouseEvent& event);
    void doubleClick(const QMouseEvent& event);
    void click(const Press& press);
    void hover(const Pointer& pointer);
    void clearFeedback();
    void showGrips();
    std::unique_ptr<Gesture> gestureFor(const Grip& grip, const Pointer& start);
    std::unique_ptr<Gesture> gestureFor(const Press& press);

    Workbench& m_bench;
    std::optional<Press> m_press;
    std::unique_ptr<Gesture> m_gesture;
    EdgeScroller m_scroller;
    bool m_isSpaceHeld = false;
};

} // namespace statewick
