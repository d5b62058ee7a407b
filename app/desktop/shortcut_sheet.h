#pragma once

class QMainWindow;

namespace statewick {

/// A searchable list of the keys of the window's menus, and of the gestures and keys of the canvas and the
/// table.
void showShortcutSheet(QMainWindow& window);

} // namespace statewick
