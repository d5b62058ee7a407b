#pragma once

#include <functional>

class QWidget;

namespace statewick {

/// What a canvas or a grid must keep while the widgets around it come and go.
enum class ViewHold {
    Nothing, ///< it may fit its content to the new size
    Zoom,    ///< its content may slide into room that is free
    Place,   ///< its content stays exactly where it is on the screen
};

/// Makes a change to the children of `parent`, and lays them out at once, so that each view is resized once.
void rearrange(QWidget& parent, ViewHold hold, const std::function<void()>& change);
/// For a view that is being resized.
ViewHold holdOn(const QWidget& view);

} // namespace statewick
