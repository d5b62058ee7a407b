#pragma once

namespace statewick {

class MainWindow;

/// Every command of the window. Each action's object name is its id.
void addMenus(MainWindow& window);

} // namespace statewick
