#pragma once

#include "editor/gestures/workbench.h"

namespace statewick {

/// The mouse at one moment of a drag.
struct Pointer {
    QPoint inViewport;
    QPointF inScene;
    Qt::KeyboardModifiers modifiers;

    /// With Alt things go exactly where they are put: nothing snaps, and nothing changes parent.
    bool isFree() const { return modifiers.testFlag(Qt::AltModifier); }
};

/// One drag. The chart does not change while it lasts: a change from elsewhere cancels it.
/// Whoever runs it clears the scene's sketch and target when it ends.
class Gesture {
public:
    virtual ~Gesture() = default;

    virtual Qt::CursorShape cursor() const = 0;
    /// Whether the view follows a pointer that nears its edge.
    virtual bool scrollsAtEdge() const { return true; }
    virtual void update(const Pointer& pointer) = 0;
    /// Keeps what the last update showed, as at most one undo step.
    virtual void commit() = 0;
    virtual void cancel() = 0;
};

} // namespace statewick
