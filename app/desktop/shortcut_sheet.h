#pragma once

class QMainWindow;

namespace statewick {

/// Opens a searchable list of every shortcut key and mouse gesture.
void showShortcutSheet(QMainWindow& window);

} // namespace statewick
