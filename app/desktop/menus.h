#pragma once

namespace statewick {

class MainWindow;

/// Every command of the window. Each action's object name is its id, and its data the text that it has
/// when nothing is added to it, as the name of a step is to Undo.
void addMenus(MainWindow& window);

} // namespace statewick
