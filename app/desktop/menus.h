#pragma once

namespace statewick {

class MainWindow;

/// Builds the menu bar. An action's object name is its command's id, and its data is the fixed text ("Undo").
void addMenus(MainWindow& window);

} // namespace statewick
